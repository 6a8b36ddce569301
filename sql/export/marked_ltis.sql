-- One row per LTI that the run refers to.
-- kind: view

select distinct lti from intervals
where lti != 0;
