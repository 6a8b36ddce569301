-- One row per WME with pieces that touch, and how many of them overlap the one before. Few WMEs have any, and one
-- pass over the sorted rows finds them.
-- kind: table

with neighbours as (
    select wme, lo, lag(wme) over () as wme_before, lag(hi) over () as hi_before
    from sorted_pieces
)

select wme, count(*) filter (where lo <= hi_before) as overlapping
from neighbours
where wme = wme_before and lo - 1 <= hi_before
group by wme;
