-- Makes $rule keep each episode in which a WME first appears, at or below a path that filter/forward.sql
-- follows. Returns how many there are.

insert into reasons
with debuts as (
    select wme, min(lo) as first_seen from prior_intervals
    group by wme
),

under_path as (
    select key, first_seen as lo, first_seen as hi
    from debuts
    inner join moves using (wme)
    where included
)

select distinct $rule as rule, lo, hi from intersected('under_path', 'led_to');
