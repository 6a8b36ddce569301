-- One row per piece of an interval, in order. Where no two touch, these are the intervals.
-- kind: table

select wme, lo, hi, lti from pieces
order by wme, lo;
