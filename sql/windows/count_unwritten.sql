-- How many of the selected windows are of facts that the script does not hold.

select count(*) as unwritten from explained
where state != 'written';
