-- Losing the GL context.
local loss = {}

-- Loses the context and restores it, calling `meanwhile`, if given, in between.
function loss.cycle(meanwhile)
  lose_context {}
  if meanwhile then
    meanwhile()
  end
  restore_context {}
end

return loss
