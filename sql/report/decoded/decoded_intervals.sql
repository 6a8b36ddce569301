-- One row per interval.
-- kind: table

select wme, lo, hi, lti from intervals;
