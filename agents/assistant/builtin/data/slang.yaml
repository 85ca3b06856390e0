# The plain form, then the ways it is typed.
"do not": dont, don't, dnt
"does not": doesnt, doesn't
"did not": didnt, didn't
"can not": cant, can't, cannot
"could not": couldnt, couldn't
"will not": wont, won't
"would not": wouldnt, wouldn't
"is not": isnt, isn't, aint, ain't
"are not": arent, aren't
"was not": wasnt, wasn't
"were not": werent, weren't
"has not": hasnt, hasn't
"have not": havent, haven't
"should not": shouldnt, shouldn't
"i am": im, i'm
"i have": ive, i've
"i would": i'd
"i will": i'll
"we are": we're
"we have": we've
"we would": we'd
"we will": we'll
"you are": youre, you're
"they are": theyre, they're
"it is": it's
"that is": thats, that's
"there is": theres, there's
"what is": whats, what's, wats
"where is": wheres, where's
"when is": whens, when's
"how is": hows, how's
"who is": whos, who's
"let us": lets, let's
"want to": wanna
"going to": gonna
"have to": gotta, hafta
"trying to": tryna
"give me": gimme
"let me": lemme
"do not know": dunno, idk
"never mind": nvm, nevermind
"check in": checkin
"round trip": roundtrip, rt
"one way": oneway
"with": w/
"without": w/o
"you": u, ya
"your": ur
"are": r
"please": pls, plz, plez, plse
"thanks": thx, thanx, thnx, ty, tks, tysm
"tomorrow": tmrw, tmr, tmw, tmrow, tomoz, tomo, tmoro, tomorow, tommorow, tommorrow, tomm
"tonight": tonite
"night": nite
"nights": nites, nts
"next": nxt
"week": wk
"weeks": wks
"weekend": wknd, wkend
"morning": morn
"afternoon": arvo
"from": frm, fom, fro
"flight": flt, flite, fight, fligh, flght, fligt
"flights": flts, flites, fights
"ticket": tkt, tckt
"tickets": tix, tkts
"people": ppl
"reservation": rez, resv, res
"booking": bkg
"cancel": cxl, cancl, cncl, cancle
"cancelled": canceled, cxld
"cancelling": canceling
"change": chg, chng
"what": wat, wht, wut
"where": wher, whr
"when": wen
"about": abt, bout
"because": cuz, coz, bc, cos
"someone": somebody, smn
"anyone": anybody
"something": smth, sth
"the": teh, hte
"and": adn, nd
"need": ned, nee
"help": hlp, halp
"information": info
"account": acct
"yes": yeah, yep, yup, yea, yeh
"no": nope, nah
"ok": okay, okey, kk
"recommendations": recs
"vacation": vacay
"international": intl
"money": dough, moolah
"through": thru
"old": olds
"fiancee": fiance, fiancee
怎么: 咋, 咋个, 怎样, 怎么样子
怎么办: 咋整, 咋办, 咋弄, 肿么办
什么: 啥, 啥子, 神马, 甚么
哪里: 哪儿, 哪边, 哪块
看: 瞅, 瞧
看看: 瞅瞅, 瞧瞧, 瞅一眼, 看一眼
没有: 木有, 冇
不用: 甭
我: 俺
预订: 预定
订单: 定单
订票: 定票
账: 帐
