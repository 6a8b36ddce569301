-- One row per WME of the agent's smem database.
-- kind: appended

create table smem_wmes (lti bigint, attribute bigint, value bigint, child bigint);
