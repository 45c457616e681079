-- Small helpers for tables.
local tables = {}

-- A new table with the fields of every argument; later ones win and nil is skipped.
function tables.merge(...)
  local merged = {}
  for i = 1, select("#", ...) do
    for key, value in pairs(select(i, ...) or {}) do
      merged[key] = value
    end
  end
  return merged
end

-- A new list with the items of every argument.
function tables.join(...)
  local joined = {}
  for _, list in ipairs { ... } do
    table.move(list, 1, #list, #joined + 1, joined)
  end
  return joined
end

-- The list of fn(i) for i from `first` to `last`.
function tables.generate(first, last, fn)
  local list = {}
  for i = first, last do
    list[#list + 1] = fn(i)
  end
  return list
end

-- Like pairs, in the order of the keys, so that a family of cases is the same on every run.
function tables.sorted(map)
  local keys, i = {}, 0
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return function()
    i = i + 1
    return keys[i], map[keys[i]]
  end
end

-- "MinPointMagLinear" becomes "min_point_mag_linear", for the name of a case.
function tables.snake_case(name)
  return (name:gsub("(%w)(%u%l)", "%1_%2"):gsub("(%l)(%u)", "%1_%2"):lower())
end

return tables
