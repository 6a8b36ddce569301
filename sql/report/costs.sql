-- The bytes of each WME and symbol, and when they were added. Returns the bytes of the whole run.
-- The run is cut into $buckets stretches of equal length.

-- A store's files are decoded once, and not in each of the passes below.
create temp table intervals as select * from intervals;

create temp table extent as
select
    max(hi) as episodes,
    $buckets::integer as buckets,
    max(last_episode) - max(hi) as shift,
    any_value(points) / max(hi) as points_an_episode,
    any_value(ranges) / max(hi) as ranges_an_episode
from spans
cross join
    (
        select count(*) filter (where lo = hi) as points, count(*) filter (where lo < hi) as ranges from intervals
        where wme > 0
    );

create temp macro bucket_of(place, episodes, buckets) as ((place::bigint * buckets - 1) // episodes)::integer;

create temp macro interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode) as
case
    when lo = hi then point_size(wme, lo + shift, lo * points_an_episode)
    else range_size(wme, lo + shift, lo * ranges_an_episode)
end;

-- One row per parent, attribute, bucket, and table that their intervals go to.
create temp table interval_costs as
select
    parent, attribute, bucket_of(lo, episodes, buckets) as bucket, sign(wme) as side, lo = hi as is_point,
    sum(interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode)) as bytes, count(*) as intervals
from intervals
inner join wmes using (wme)
cross join extent
group by all;

-- One row per WME.
create temp table wme_costs as
with held as (
    select wme, min(lo) as since, max(hi - lo + 1) as longest from intervals
    group by wme
)

select wme, parent, attribute, value, since, longest, wme_size(wme, coalesce(value, child), since) as own_bytes
from held
inner join wmes using (wme);

-- One row per symbol, which is charged to the WME that used it first.
create temp table symbol_costs as
with uses as (
    select attribute as symbol, min(since) as since, parent, attribute from wme_costs
    group by parent, attribute
    union all
    select value as symbol, since, parent, attribute from wme_costs
    where wme > 0
),

-- The least of three numbers packed in one is found in half the time of the least of a struct.
first_uses as (
    select symbol, min((since::hugeint << 64) + pair(parent, attribute)) as first_use from uses
    group by symbol
)

select
    symbol, low_of(first_use >> 64) as since, low_of(first_use >> 32) as parent, low_of(first_use) as attribute,
    symbol_size(
        symbol, case when integer is not null then width(abs(integer::double)) else coalesce(strlen(string), 8) end
    )
        as bytes
from first_uses
inner join symbols using (symbol);

-- One row per parent, attribute and bucket. The episodes themselves have no parent.
create temp table additions as
with added as (
    select parent, attribute, bucket, bytes, if(is_point, intervals, 0) as points, intervals - points as ranges
    from interval_costs
    union all by name
    select parent, attribute, bucket_of(since, episodes, buckets) as bucket, sum(own_bytes) as bytes, count(*) as wmes
    from wme_costs
    cross join extent
    group by all
    union all by name
    select parent, attribute, bucket_of(since, episodes, buckets) as bucket, sum(bytes) as bytes, count(*) as symbols
    from symbol_costs
    cross join extent
    group by all
    union all by name
    select bucket_of(position, episodes, buckets) as bucket, sum(episode_size(episode)) as bytes, count(*) as episodes
    from episodes
    cross join extent
    group by all
)

select
    parent, attribute, bucket,
    -- The first episode adds a whole working memory, so even in a run of two it is not recent.
    bucket >= (select greatest(buckets // 2, 1) from extent) as recent,
    coalesce(sum(columns('^(bytes|points|ranges|wmes|symbols|episodes)$')), 0)::bigint
from added
group by parent, attribute, bucket;

select sum(bytes)::bigint as bytes from additions;
