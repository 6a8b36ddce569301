-- One row per WME, with the letter of its attribute among $attributes. An attribute that no path names is letter 0.
-- kind: table

select wme, parent, child, coalesce(list_position($attributes::integer[], attribute), 0) as letter from wmes;
