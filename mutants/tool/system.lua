-- Files and commands.
local system = {}

local function quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

-- Nested lists of words become one command line.
function system.command(words)
  local parts = {}
  for i, word in ipairs(words) do
    parts[i] = type(word) == "table" and system.command(word) or quote(word)
  end
  return table.concat(parts, " ")
end

-- Returns the exit status, and standard output and error together.
function system.run(words)
  local pipe = assert(io.popen("exec " .. system.command(words) .. " 2>&1 </dev/null"))
  local output = pipe:read("a")
  local _, how, status = pipe:close()
  if how == "signal" then
    system.fail("%s ended with signal %d", words[1], status)
  end
  return status, output
end

function system.must(words)
  local status, output = system.run(words)
  if status ~= 0 then
    system.fail("%s failed:\n%s", system.command(words), output)
  end
  return output
end

function system.lines(words)
  local lines = {}
  for line in system.must(words):gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

-- Returns nil if there is no such file.
function system.read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

function system.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

function system.fail(format, ...)
  io.stderr:write("mutate: ", format:format(...), "\n")
  os.exit(2)
end

return system
