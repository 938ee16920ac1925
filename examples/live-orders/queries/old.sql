-- From the detail table that is being retired.
select live_id,
       sum(case when entrance = 1 then pay_amt else 0 end) as entrance1_amt,
       sum(case when entrance = 2 then pay_amt else 0 end) as entrance2_amt,
       sum(case when entrance = 3 then pay_amt else 0 end) as entrance3_amt,
       date
from dwd_live_user_entrance_order_di
group by date, live_id
