-- Loads the named mutants, and finds the places of their edits.
local system = require "system"

local LISTS = { "mutants/specification.lua", "mutants/field_reports.lua" }

-- Any run of white space matches any other, so that formatting does not matter.
local function place(root, mutant, file, old, new)
  local path = "renderer/" .. file
  local text = system.read(root .. "/" .. path) or ""
  local pattern = old:gsub("%p", "%%%0"):gsub("%s+", "%%s+")
  local first, last = text:find(pattern)
  if not first or text:find(pattern, first + 1) then
    system.fail("%s no longer applies: %s must hold '%s' exactly once", mutant.name, path, old)
  end
  return { file = path, first = first, last = last, text = new }
end

return function(root)
  local mutants = {}
  for _, list in ipairs(LISTS) do
    for _, mutant in ipairs(dofile(list)) do
      mutant.edits = {}
      for i, edit in ipairs(mutant) do
        mutant.edits[i] = place(root, mutant, table.unpack(edit))
      end
      table.sort(mutant.edits, function(a, b)
        return a.first < b.first
      end)
      mutants[#mutants + 1] = mutant
    end
  end
  return mutants
end
