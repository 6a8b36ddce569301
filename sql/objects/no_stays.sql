-- As `strays` and `kept_apart`, on the first try: not one row.
-- kind: view

select stay, stay as sighting from homes
where false;
