-- Makes `intervals` from `pieces`: one row per longest run of a WME with one LTI mark.
-- Returns how many pieces overlapped the one before them.

create table intervals as
select wme, lo, hi, lti from pieces
order by wme, lo;

-- Few WMEs have pieces that touch, and one pass over the sorted rows finds them.
create or replace temp table touching as
with neighbours as (
    select wme, lo, lag(wme) over () as wme_before, lag(hi) over () as hi_before
    from intervals
)

select wme, count(*) filter (where lo <= hi_before) as overlapping
from neighbours
where wme = wme_before and lo - 1 <= hi_before
group by wme;

create or replace temp table rejoined as
with keyed as (
    select pair(wme, lti) as key, lo, hi
    from intervals
    where wme in (select touching.wme from touching)
),

-- Soar can close one interval under two LTI marks. The earlier to begin yields to the later.
ordered as (
    select
        high_of(key) as wme, lo, low_of(key) as lti,
        least(hi, lead(lo) over same_wme - 1) as hi,
        max(hi) over same_wme as furthest,
        lead(lo) over same_wme - 1 as before_next
    from merged('keyed', 0)
    window same_wme as (partition by high_of(key) order by lo, key)
)

select wme, lo, least(furthest, before_next) as hi, lti
from ordered
where lo <= hi;

delete from intervals
where wme in (select touching.wme from touching);

insert into intervals select * from rejoined;

select coalesce(sum(overlapping), 0) as overlapping from touching;
