-- Each set of seats is sorted by when its sessions expire.
local entry, all_seats, own_seats, abandoned = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local verb, session = ARGV[1], ARGV[2]
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local function stored_version()
  return redis.call("HGET", entry, "version") or ""
end

local function seat(seats, lifetime)
  redis.call("ZADD", seats, now + lifetime, session)
  if redis.call("PTTL", seats) < lifetime then
    redis.call("PEXPIRE", seats, lifetime)
  end
end

if verb == "load" then
  return redis.call("HMGET", entry, "version", "snapshot")
elseif verb == "save" then
  local expected, version, snapshot, lifetime = ARGV[3], ARGV[4], ARGV[5], tonumber(ARGV[6])
  if stored_version() ~= expected then
    return false
  end
  if snapshot ~= "" then
    redis.call("HSET", entry, "version", version, "snapshot", snapshot)
  end
  redis.call("PEXPIRE", entry, lifetime)
  seat(all_seats, lifetime)
  seat(own_seats, lifetime)
  if ARGV[7] == "1" then
    redis.call("ZREM", abandoned, session)
  else
    seat(abandoned, lifetime)
  end
  -- A meter's level is the time that its key has left.
  local levels = {}
  for at = 1, #KEYS - 4 do
    local meter, added = KEYS[4 + at], tonumber(ARGV[7 + at])
    levels[at] = math.max(redis.call("PTTL", meter), 0) + added
    if added > 0 then
      redis.call("SET", meter, "", "PX", levels[at])
    end
  end
  return levels
elseif verb == "delete" then
  if ARGV[3] ~= "" and stored_version() ~= ARGV[3] then
    return 0
  end
  for _, seats in ipairs({ all_seats, own_seats, abandoned }) do
    redis.call("ZREM", seats, session)
  end
  return redis.call("DEL", entry)
elseif verb == "seats" then
  for _, seats in ipairs({ all_seats, own_seats, abandoned }) do
    redis.call("ZREMRANGEBYSCORE", seats, "-inf", now)
  end
  local oldest = redis.call("ZRANGE", abandoned, 0, 0)[1] or false
  return { redis.call("ZCARD", all_seats), redis.call("ZCARD", own_seats), oldest }
else
  -- A replica, or a server that is out of memory, still answers PING.
  return redis.call("SET", entry, "", "PX", 1000)
end
