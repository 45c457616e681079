-- What is printed once the results are in. Each function returns whether the command has succeeded.
local report = {}

local SHORT_SCRIPT = 12

local function count(results, accepts)
  local total = 0
  for _, result in ipairs(results) do
    total = total + (accepts(result) and 1 or 0)
  end
  return total
end

local function is_caught(result)
  return result.verdict == "caught"
end

local function is_right(result)
  return result.verdict == "right"
end

function report.score(results)
  local caught = count(results, is_caught)
  local invalid = count(results, function(result)
    return result.verdict == "invalid"
  end)
  print(("The cases caught %d of %d mutants."):format(caught, #results - invalid))
  if invalid > 0 then
    print(("%d more did not compile."):format(invalid))
  end
  return true
end

function report.named(results)
  return report.score(results) and count(results, is_caught) == #results
end

function report.fuzz(results)
  local short = count(results, function(result)
    return is_caught(result) and tonumber(result.detail) <= SHORT_SCRIPT
  end)
  print(
    ("The fuzzer found %d of %d mutants, and shrank %d to %d commands or fewer."):format(
      count(results, is_caught),
      #results,
      short,
      SHORT_SCRIPT
    )
  )
  return true
end

-- The detail of a result is the rule of each cause.
local function has_one_cause(result)
  return result.detail:match("^%S+$") ~= nil
end

function report.causes(results)
  print(("%d of %d mutants give one cause."):format(count(results, has_one_cause), #results))
  print(("The first cause names the broken rule for %d of %d mutants."):format(count(results, is_right), #results))
  return true
end

function report.pairs(results)
  local two = count(results, function(result)
    return is_right(result) or result.verdict == "misnamed"
  end)
  print(("%d of %d pairs give two causes, and %d give one."):format(two, #results, count(results, has_one_cause)))
  print(("For %d, the two causes name the two broken rules."):format(count(results, is_right)))
  return true
end

return report
