-- One row per longest run of a WME with one LTI mark.
-- kind: table

with marked as (
    select pair(wme, lti) as subject, lo, hi
    from sorted_pieces
    where wme in (select touching_wmes.wme from touching_wmes)
),

-- Soar can close one interval under two LTI marks. The earlier to begin yields to the later.
ordered as (
    select
        high_of(subject) as wme, lo, low_of(subject) as lti,
        least(hi, lead(lo) over same_wme - 1) as hi,
        max(hi) over same_wme as furthest,
        lead(lo) over same_wme - 1 as before_next
    from merged('marked', 0)
    window same_wme as (partition by high_of(subject) order by lo, subject)
)

select wme, lo, hi, lti from sorted_pieces
where wme not in (select touching_wmes.wme from touching_wmes)
union all
select wme, lo, least(furthest, before_next) as hi, lti
from ordered
where lo <= hi;
