-- How symbols are written as text.

create macro piped(string) as '|' || replace(replace(string, '\', '\\'), '|', '\|') || '|';

-- Soar reads 1e-30 as a string and 1.0e-30 as a float.
create macro dotted(number) as regexp_replace(number::varchar, '^(-?[0-9]+)e', '\1.0e');

-- As Soar reads it back, with its type. A symbol with no value is a NaN, which SQLite stores as null.
create macro spelling(string_value, integer_value, float_value) as
coalesce(piped(string_value), integer_value::varchar, dotted(float_value), 'nan');

-- The bare text, which no longer tells 42 from |42|.
create macro plain(string_value, integer_value, float_value) as
coalesce(string_value, integer_value::varchar, dotted(float_value), 'nan');

create macro type_name(string_value, integer_value) as
case when string_value is not null then 'string' when integer_value is not null then 'integer' else 'float' end;

-- A step of a path, as --include and --exclude read it.
create macro path_step(name) as
case when regexp_full_match(name, '[\pL\pN_][\pL\pN_:/-]*') then name else piped(name) end;

-- A path is built as '.a.b'. Only a path of one step keeps its dot, which tells it from a bare name.
create macro path_text(steps) as
case when regexp_full_match(steps, '(?s)\.([^.|]+|\|([^|\\]|\\.)*\|)') then steps else steps[2:] end;

-- A WME as an epmem database numbers it.
create macro wme_name(wme) as case when wme < 0 then 'identifier WME ' else 'constant WME ' end || abs(wme);
