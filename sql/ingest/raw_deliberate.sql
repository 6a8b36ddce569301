-- One row per episode that a ^store command forced, as read.
-- kind: appended

create table raw_deliberate (episode integer);
