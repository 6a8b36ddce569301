-- One row: a hash of a run's episode numbers.
-- kind: view

select sum(md5_number_lower(first_episode || '-' || last_episode))::varchar as digest from spans;
