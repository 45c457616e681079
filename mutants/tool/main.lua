-- scripts/mutate's commands. Each starts one worker for each bench, and the workers share out the
-- mutants by making a folder for the one that they take.
local Bench = require "bench"
local causes = require "causes"
local load_lists = require "lists"
local report = require "report"
local system = require "system"
local trials = require "trials"

local USAGE = [[
usage: scripts/mutate COMMAND [OPTION...]

  named    Run the suite on each known bug. Fails if one survives or no longer applies.
  score    Run the suite on each mutant of --list, and count those that it catches.
  fuzz     Let glconform fuzz alone hunt each known bug, or each mutant of --list.
  causes   Count the known bugs, or mutants of --list, whose first cause names the broken rule.
  pairs    Build two unrelated ones together, and count the pairs that give two causes.

  --list FILE   A list of mutants, such as mutants/blind/1.lua.
  --only A,B    Only the mutants with these names or numbers.
  --seed N      Chooses the fuzzer's scripts, or the pairs (default 1).
  --jobs N      Mutants at once (default: one for each processor).
]]

local KNOWN_BUGS = { "mutants/specification.lua", "mutants/field_reports.lua" }
local TRIALS = {
  named = trials.suite,
  score = trials.suite,
  fuzz = trials.fuzz,
  causes = causes.first_names_the_rule,
  pairs = causes.are_two,
}
local RESULTS = "build-mutants/results"
local LAST_RUN = "build-mutants/%s.tsv"

local function parse_options(words)
  local options = { seed = 1, jobs = tonumber(system.must { "nproc" }) }
  for at = 2, #words, 2 do
    local name, value = words[at]:match("^%-%-(.+)"), words[at + 1]
    if (name == "only" or name == "list") and value then
      options[name] = value
    elseif name == "seed" or name == "jobs" then
      options[name] = tonumber((value or ""):match("^[1-9]%d*$")) or system.fail("--%s takes a number from 1 up", name)
    else
      system.fail("cannot read the option %s; see --help", words[at])
    end
  end
  return options
end

local function load_mutants(mode, root, options)
  local all = load_lists(root, options.list and { options.list } or KNOWN_BUGS)
  local by_key, chosen = {}, {}
  for number, mutant in ipairs(all) do
    mutant.number = number
    by_key[tostring(number)], by_key[mutant.name] = mutant, mutant
  end
  for key in (options.only or ""):gmatch("[^,]+") do
    chosen[#chosen + 1] = by_key[key] or system.fail("there is no mutant %s", key)
  end
  chosen = options.only and chosen or all
  if mode == "causes" or mode == "pairs" then
    chosen = causes.labelled(chosen)
  end
  return mode == "pairs" and causes.paired(chosen, options.seed) or chosen
end

local function parse_result(line)
  local verdict, detail, name = line:match("^%d+\t(%a+)\t([^\t]*)\t([^\n]*)")
  return verdict and { line = line, verdict = verdict, detail = detail, name = name }
end

local function read_result(index)
  return parse_result(system.read(("%s/%d/result"):format(RESULTS, index)) or "")
end

local function work(mode, bench, options)
  for index, mutant in ipairs(load_mutants(mode, bench.source, options)) do
    if system.run { "mkdir", RESULTS .. "/" .. index } == 0 then
      local verdict, detail = bench:with(mutant, function()
        return TRIALS[mode](bench, mutant, options)
      end)
      local line = table.concat({ mutant.number, verdict or "invalid", detail or "", mutant.name }, "\t") .. "\n"
      system.write(("%s/%d/result"):format(RESULTS, index), line)
      io.stderr:write(line)
    end
  end
end

local function profiles_of(mutants)
  local seen, profiles = {}, {}
  for _, mutant in ipairs(mutants) do
    profiles[#profiles + 1] = not seen[mutant.profile] and mutant.profile or nil
    seen[mutant.profile] = true
  end
  return profiles
end

local function check_unmutated(mode, options)
  local bench = Bench.open(1)
  local profiles = TRIALS[mode] ~= trials.suite and profiles_of(load_mutants(mode, bench.source, options)) or nil
  if mode == "fuzz" then
    for _, profile in ipairs(profiles) do
      if trials.hunt(bench, profile, options.seed) then
        system.fail("the unmutated renderer disagrees with the reference on %s; see %s", profile, bench.out)
      end
    end
    return
  end
  local status, output = bench:glconform("run", { profiles = profiles }, { "-j", options.jobs })
  if status ~= 0 then
    system.fail("the unmutated renderer fails:\n%s", output)
  end
end

local function campaign(mode, options)
  load_mutants(mode, ".", options) -- fails early if one does not apply
  for number = 1, options.jobs do
    Bench.open(number):prepare()
  end
  check_unmutated(mode, options)
  system.must { "rm", "-rf", RESULTS }
  system.must { "mkdir", RESULTS }
  local workers, finished = {}, true
  for number = 1, options.jobs do
    workers[number] =
      io.popen(system.command { "env", "MUTATE_BENCH=" .. number, arg[-1], arg[0], mode, { table.unpack(arg, 2) } })
  end
  for _, worker in ipairs(workers) do
    finished = worker:close() and finished
  end
  if not finished then
    system.fail("a worker failed")
  end
  local results, lines = {}, {}
  while read_result(#results + 1) do
    results[#results + 1] = read_result(#results + 1)
    lines[#results] = results[#results].line
  end
  system.write(LAST_RUN:format(mode), table.concat(lines))
  return report[mode](results)
end

local command, options = arg[1], parse_options(arg)
if os.getenv("MUTATE_BENCH") then
  work(command, Bench.open(os.getenv("MUTATE_BENCH")), options)
elseif TRIALS[command] and (options.list or command ~= "score") then
  os.exit(campaign(command, options))
else
  io.stderr:write(USAGE)
  os.exit(command == "--help" and 0 or 2)
end
