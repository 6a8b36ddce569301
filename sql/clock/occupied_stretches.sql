-- One row per stretch of 1024 episode numbers in which some episode exists.
-- kind: table

select distinct episode >> 10 as stretch from episodes;
