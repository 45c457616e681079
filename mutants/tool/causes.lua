-- Holds the causes of a mutant's failures to the rules that it is known to break.
local system = require "system"

local causes = {}

local BROKEN_RULES = dofile("mutants/broken_rules.lua")
local KEPT = "build-mutants/reports/%s"

local function breaks(mutant, rule)
  return (" %s "):format(mutant.breaks):find((" %s "):format(rule), 1, true) ~= nil
end

-- The mutants whose broken rule is known.
function causes.labelled(mutants)
  local kept = {}
  for _, mutant in ipairs(mutants) do
    mutant.breaks = mutant.breaks or BROKEN_RULES[mutant.name]
    kept[#kept + 1] = mutant.breaks and mutant or nil
  end
  return kept
end

local function are_unrelated(first, second)
  for area in first.breaks:gmatch("(%S+%.)") do
    if (" " .. second.breaks):find(" " .. area, 1, true) then
      return false
    end
  end
  for _, edit in ipairs(first.edits) do
    for _, other in ipairs(second.edits) do
      if edit.file == other.file then
        return false
      end
    end
  end
  return true
end

-- Joins each mutant of the first half to one of the second, if the two show on one profile and share
-- neither a file nor an area of rules. Each seed gives other partners.
function causes.paired(mutants, seed)
  local made, half = {}, #mutants // 2
  for i = 1, half do
    local first, second = mutants[i], mutants[half + (i + seed - 2) % half + 1]
    if first.profile == second.profile and are_unrelated(first, second) then
      local edits = { table.unpack(first.edits) }
      made[#made + 1] = {
        number = first.number,
        name = first.name .. "+" .. second.name,
        profile = first.profile,
        halves = { first, second },
        edits = table.move(second.edits, 1, #second.edits, #edits + 1, edits),
      }
    end
  end
  return made
end

-- Returns the rule of each cause, the largest first. The report is kept, so that `glconform report`
-- can try another grouping without a new run.
local function blamed_rules(bench, mutant)
  bench:glconform("run", { profiles = { mutant.profile } }, { "-j", 1 })
  local json = system.read(bench.out .. "/results.json")
  local folder = KEPT:format(mutant.name)
  system.must { "rm", "-rf", folder }
  system.must { "mkdir", "-p", KEPT:format("") }
  system.must { "mv", bench.out, folder }
  local rules = {}
  for rule in json:gmatch('\n{"rule":"([^"]*)"') do
    rules[#rules + 1] = rule == "" and "-" or rule
  end
  return rules
end

function causes.first_names_the_rule(bench, mutant)
  local rules = blamed_rules(bench, mutant)
  return #rules == 0 and "survived" or breaks(mutant, rules[1]) and "right" or "wrong", table.concat(rules, " ")
end

function causes.are_two(bench, pair)
  local rules, first, second = blamed_rules(bench, pair), table.unpack(pair.halves)
  local are_named = breaks(first, rules[1]) and breaks(second, rules[2])
    or breaks(first, rules[2]) and breaks(second, rules[1])
  return #rules ~= 2 and "wrong" or are_named and "right" or "misnamed", table.concat(rules, " ")
end

return causes
