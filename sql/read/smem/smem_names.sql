-- One row per LTI of the agent's smem database and name that it has there: its number, and each alias.
-- kind: appended

create table smem_names (lti bigint, name varchar);
