--!strict
-- Drops crates at a steady pace, which grows with the number of tanks.

local supply = {}

-- The order that crates come in, round and round.
local KINDS = { "ammo", "health", "ammo" }

local timer: number? = nil
local dropped = 0

function supply.stop()
	game.cancel(timer)
	timer = nil
end

-- Drops one crate for each tank every `seconds`, and the first at once.
function supply.start(seconds: number, count_tanks: () -> number)
	supply.stop()
	local function drop()
		game.drop_crate(KINDS[dropped % #KINDS + 1])
		dropped += 1
		timer = game.after(seconds / math.max(count_tanks(), 2), drop)
	end
	drop()
end

-- Gives every tank a missile each `seconds`, until it holds `limit`, so that a crowd never starves.
function supply.trickle(seconds: number, limit: number)
	game.after(seconds, function()
		for _, player in game.players() do
			local tank = game.tank(player)
			if tank and tank.ammo < limit then
				game.resupply(player, { ammo = 1 })
			end
		end
		supply.trickle(seconds, limit)
	end)
end

return supply
