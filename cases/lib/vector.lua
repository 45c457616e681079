-- Vectors of three numbers. Further components of an argument are ignored.
local vector = {}

function vector.add(a, b)
  return { a[1] + b[1], a[2] + b[2], a[3] + b[3] }
end

function vector.subtract(a, b)
  return { a[1] - b[1], a[2] - b[2], a[3] - b[3] }
end

-- Component by component.
function vector.multiply(a, b)
  return { a[1] * b[1], a[2] * b[2], a[3] * b[3] }
end

function vector.scale(a, factor)
  return { a[1] * factor, a[2] * factor, a[3] * factor }
end

function vector.dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

function vector.cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

function vector.normalize(a)
  return vector.scale(a, 1 / math.sqrt(vector.dot(a, a)))
end

function vector.lerp(a, b, amount)
  return vector.add(a, vector.scale(vector.subtract(b, a), amount))
end

return vector
