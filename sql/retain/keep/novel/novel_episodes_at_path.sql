-- One row per episode in which a WME first appears at or below a path of `moves`.
-- kind: table

with debuts as (
    select wme, min(lo) as first_seen from intervals
    group by wme
),

under_path as (
    select subject, first_seen as lo, first_seen as hi
    from debuts
    inner join moves using (wme)
    where included
)

select distinct lo, hi from intersected('under_path', 'led_to');
