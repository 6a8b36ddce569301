-- How many LTIs the run refers to.

select count(distinct lti) as ltis from intervals
where lti != 0;
