-- Wrong: a user who came in by two entrances joins twice, and the order counts under both.
select orders.live_id,
       sum(case when entrance = 1 then pay_amt else 0 end) as entrance1_amt,
       sum(case when entrance = 2 then pay_amt else 0 end) as entrance2_amt,
       sum(case when entrance = 3 then pay_amt else 0 end) as entrance3_amt,
       orders.date
from dwd_live_user_order_di orders
join dwd_live_user_entrance_di entrances
  on entrances.date = orders.date and entrances.live_id = orders.live_id and entrances.user_id = orders.user_id
group by orders.date, orders.live_id
