-- One row per interval of a constant WME that a database has as a single episode. Most intervals are such, so their
-- table is narrow.
-- kind: appended

create table raw_points (wme integer, first_episode integer);
