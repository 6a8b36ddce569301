-- The bytes that each row of an epmem database takes in SQLite, with its entries in every index.
-- A cell is a pointer of 2 bytes, its size, a header of one byte a column and one more, and the values.

create macro width(number) as
case
    when number < 128 then 1 when number < 32768 then 2 when number < 8388608 then 3
    when number < 2147483648 then 4 else 6
end;

-- A table's row number is a varint, of seven bits a byte.
create macro varint_width(number) as
case when number < 128 then 1 when number < 16384 then 2 when number < 2097152 then 3 else 4 end;

create macro episode_size(episode) as 5 + varint_width(episode);

-- `rowid` is the row's number in its table. A link's rows have one more column.
create macro point_size(wme, episode, rowid) as
19 + (wme < 0)::integer + 2 * width(abs(wme)) + 3 * width(episode) + 2 * width(rowid) + varint_width(rowid);

create macro range_size(wme, episode, rowid) as
37 + (wme < 0)::integer + 3 * width(abs(wme)) + 11 * width(episode) + 4 * width(rowid) + varint_width(rowid);

create macro wme_size(wme, target, episode) as
case
    when wme > 0 then 20 + 2 * width(target) + width(wme) + varint_width(wme)
    else 31 + 2 * width(target) + 2 * width(episode) + 2 * width(-wme) + varint_width(-wme) + 20
end;

create macro symbol_size(symbol, payload) as
19 + 2 * payload + width(symbol) + 2 * varint_width(symbol);

-- The tables that a WME's rows go to. Each is a number of b-trees, negative for those of links.
create macro trees_of(wme, shape) as
sign(wme)::integer * case shape when 'range' then 5 when 'point' then 3 else 2 end;

-- Each b-tree has a page of 8192 bytes to start with. Beyond that it needs one for its root, and ends
-- in one that is half empty.
create macro paged(bytes, trees) as
case when bytes <= abs(trees) * 8192 then abs(trees) * 8192 else bytes + abs(trees) * 12288 end;

create macro interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode) as
case
    when lo = hi then point_size(wme, lo + shift, lo * points_an_episode)
    else range_size(wme, lo + shift, lo * ranges_an_episode)
end;

-- Which of `buckets` stretches of equal length a position falls in, from 0.
create macro bucket_of(wanted, episodes, buckets) as ((wanted::bigint * buckets - 1) // episodes)::integer;
