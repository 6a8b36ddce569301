-- One row per LTI that has a name, as read.
-- kind: appended

create table raw_ltis (lti integer, node integer, name varchar, promoted integer);
