# Model-written questions, each with the demo article that answers it, or null. Halved at random before any was run.
# Work on `dev`. Score `test` only to report it, and never copy its words into words.yaml or the articles.
dev:
  is it free to check a stroller: Children and infants
  can i put a bottle of shampoo in my carry on: Liquids, batteries and sharp things
  can our puppy come in the cabin with us: Travelling with pets
  my baby is 8 months, does she need her own ticket: Children and infants
  found the same ticket cheaper on another site, will you match it: Prices and fees
  can you keep this price for me til tomorrow without me paying: Holding a fare
  how do i get you to wipe all the data you have on me: Your personal data
  my 10 year old is visiting his grandma, can he fly by himself: Children flying alone
  is there a number i can call: Contacting us
  will I be charged in dollars or euros: Currencies
  bit nervous about putting my card in on this site, is it secure: Is it safe to pay here?
  if i click on a flight does that mean ive bought it: How booking works
  how much is parking at the airport: null
  do they serve food on the plane: null
  are you hiring: null
  can i pay extra to get into the lounge: null
  买了以后想改日期要收手续费吗: 改签与取消
  宝宝才十个月需要单独买座位吗: 儿童与婴儿
  页面上的价格含税吗，还有没有别的收费: 价格与费用
  微信可以付吗: 支付方式
  怀孕七个月还能坐飞机吗: 孕妇与特殊协助
  经停和中转有啥区别: 直飞、经停、中转与代码共享
  婴儿推车托运要钱吗: 儿童与婴儿
  孩子八岁，能自己一个人坐飞机吗: 儿童独自乘机
  化妆水随身能带多少毫升: 液体、电池和刀具
  机票里包含意外险吗: 旅行保险
  两万毫安的充电宝能带上飞机吗: 液体、电池和刀具
  有没有客服电话: 联系我们
  飞机上有没有免费的餐食: null
  机场停车一天多少钱: null
  酒店房间里有吹风机吗: null
  你们有没有跟团游: null
test:
  any student discount or promo code going?: Miles, discounts and vouchers
  what time do we have to be out of the hotel room on the last day: Hotel check-in times
  whats the diffrence between direct and non-stop: Nonstop, direct, layover and codeshare
  are taxes already in the price shown or added at the end: Prices and fees
  is there a penalty if I change my dates later: Changing or cancelling
  can i split the cost over a few months: Payment methods
  do you guys take paypal or is it card only: Payment methods
  flight's at 9am, what time should i be at the airport: When to get to the airport
  my dad can't walk far, can we get a wheelchair at the airport: Pregnancy and assistance
  is insurence included with the ticket: Travel insurance
  does the refund go back on the same card i used: How refunds work
  i want to buy a ticket for my mum but pay with my card, is that ok: Booking for someone else
  is the tap water safe to drink in mexico: null
  can i bring my bike on the train: null
  do hotel rooms come with a hair dryer: null
  do you rent cars as well: null
  我家猫能跟我一起上飞机不: 携带宠物
  酒店最晚几点退房: 酒店入住时间
  在你们这儿输银行卡号会不会被盗刷: 在这里付款安全吗
  可以用我的账号帮同事订票吗: 为他人预订
  能先帮我占个位子明天再付钱吗: 保留票价
  第一次用，怎么在你们这订机票: 预订流程
  你们会不会把我的个人资料泄露出去: 您的个人信息
  扣的是人民币还是美元: 币种
  学生买票有折扣吗: 里程与优惠
  国际航班得提前几个小时到啊: 何时到机场
  退的钱是退回原来那张卡吗: 退款流程
  能不能用花呗分期啊: 支付方式
  你们能租车吗: null
  机场贵宾室怎么付费进: null
  高铁上有充电插座吗: null
  出国手机怎么上网: null
