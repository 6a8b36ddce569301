-- One row per interval. A store's files are decoded once, and not in each of the report's passes.
-- kind: table

select wme, lo, hi, lti from intervals;
