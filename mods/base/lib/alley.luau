--!strict
-- One roll down a bowling alley: from setting up the pins to knowing which are left.

local PIN_SPACING = 3.6
local RUN_UP = 13
-- A tank is stopped this many metres past the ball's spot.
local FOUL_LINE = 4
-- Pins that fall while the ball is farther than this from the head pin were not its doing.
local PIN_REACH = 9
local SETTLING = 2.2
local LONGEST_ROLL = 30

type Roll = {
	player: number,
	ball: number,
	-- Each pin's prop, by its number.
	pins: { [number]: number },
	-- The pins that were standing when the ball stopped counting, and why it stopped.
	frozen: { number }?,
	remark: string?,
	has_arrived: boolean,
	ends_at: number,
	done: (left: { number }, remark: string?) -> (),
}

local alley = { FULL_RACK = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 } }
local roll: Roll? = nil

-- The ball's spot, the head pin's, and the way from one to the other.
local function layout(): (vector, vector, vector)
	local spot, head = game.ground(game.markers("ball")[1]), game.ground(game.markers("pins")[1])
	return spot, head, vector.normalize(vector.create(head.x - spot.x, 0, head.z - spot.z))
end

local function place_of(pin: number): vector
	local _, head, way = layout()
	local row = math.ceil((math.sqrt(8 * pin + 1) - 1) / 2) - 1
	local across = pin - 1 - row * (row + 2) / 2
	return game.ground(head + (way * row * math.sqrt(0.75) + vector.cross(way, vector.create(0, 1, 0)) * across) * PIN_SPACING)
end

local function standing(current: Roll): { number }
	local left: { number } = {}
	for pin = 1, 10 do
		local state = current.pins[pin] and game.prop(current.pins[pin])
		if state and state.up.y > 0.9 then
			table.insert(left, pin)
		end
	end
	return left
end

local function freeze(current: Roll, left: { number }, remark: string)
	if not current.frozen then
		current.frozen, current.remark = left, remark
		game.announce({ detail = remark, seconds = 2 })
	end
end

local function end_within(current: Roll, seconds: number)
	current.ends_at = math.min(current.ends_at, game.time() + seconds)
end

local function watch(current: Roll, rack: { number })
	local spot, head, way = layout()
	local ball, tank = game.prop(current.ball), game.tank(current.player)
	if tank and vector.dot(tank.position - spot, way) > FOUL_LINE then
		game.hold(current.player, LONGEST_ROLL)
	end
	if ball and vector.magnitude(ball.position - spot) > 6 then
		game.set_goal(current.player, { at = if tank then tank.position else spot })
		current.has_arrived = current.has_arrived or vector.magnitude(ball.position - head) < PIN_REACH
		if vector.magnitude(ball.velocity) < 0.7 then
			end_within(current, SETTLING)
		end
	end
	if not current.has_arrived and #standing(current) < #rack then
		freeze(current, rack, "Foul: only the ball may fell the pins")
		end_within(current, SETTLING)
	end
	if game.time() >= current.ends_at then
		roll = nil
		current.done(current.frozen or standing(current), current.remark)
	else
		game.after(0.1, function()
			if roll == current then
				watch(current, rack)
			end
		end)
	end
end

-- Has `player` roll at the pins whose numbers are in `rack`, and calls `done` with those that are left.
function alley.bowl(player: number, rack: { number }, done: (left: { number }, remark: string?) -> ())
	game.clear()
	local spot, head, way = layout()
	local pins: { [number]: number } = {}
	for _, pin in rack do
		pins[pin] = game.spawn_prop("pin", place_of(pin))
	end
	local ball = game.spawn_prop("bowling-ball", spot)
	game.spawn_tank(player, { at = game.ground(spot - way * RUN_UP), facing = head, ammo = 1, hold = 1, shield = LONGEST_ROLL })
	game.set_goal(player, { push = ball, at = place_of(rack[1]) })
	game.show("clock", { seconds = LONGEST_ROLL })
	local current: Roll = { player = player, ball = ball, pins = pins, has_arrived = false, ends_at = game.time() + LONGEST_ROLL, done = done }
	roll = current
	watch(current, rack)
end

function alley.stop()
	roll = nil
	game.clear()
	game.hide("clock")
end

-- For a mode's `enter`.
function alley.enter(surface: string, kind: string, id: number?)
	local current = roll
	local is_gone = surface == "collector" or surface == "out_of_bounds"
	if not current or not id or kind ~= "prop" then
		return
	elseif id ~= current.ball then
		if is_gone then
			game.remove_prop(id)
		end
		return
	end
	if surface == "gutter" or surface == "out_of_bounds" then
		freeze(current, standing(current), if is_gone then "Out of bounds" else "Gutter ball")
	end
	if is_gone then
		end_within(current, if current.frozen then 1 else SETTLING)
	end
end

return alley
