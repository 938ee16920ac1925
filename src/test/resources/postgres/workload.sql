\set a random(1, 150)
\set b random(1, 150)
\set step random(1, 100)
begin;
\if :step <= 25
insert into plain values (:a, 'new 😀', :b, -:b / 3.0, clock_timestamp(), large_text()) on conflict (id) do update set qty = :b;
insert into moving values (:b, null, :a, null, null, large_text()) on conflict (id) do update set body = large_text();
\elif :step <= 65
update plain set qty = qty + 1, seen = clock_timestamp() where id between :a and :a + 2;
update plain set title = nullif('t' || :b % 3, 't0') where id = :b;
update moving set price = :a * 1.25 where id = :b;
\elif :step <= 80
delete from plain where id = :a;
delete from moving where id = :b;
\elif :step <= 92
update moving set id = nextval('new_ids') where id = :a;
\else
update plain set title = 'never committed' where id = :a;
rollback;
begin;
\endif
commit;
