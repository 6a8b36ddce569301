-- One row per piece of an interval, in order. Where no two touch, these are the intervals.
-- kind: table

-- DuckDB sorts a third faster by one number than by two, and when no column is left out of the order.
with ordered as (
    select pair(wme, lo) as place, hi, lti from pieces
    order by place, hi, lti
)

select high_of(place) as wme, low_of(place) as lo, hi, lti from ordered;
