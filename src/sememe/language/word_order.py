"""The order of words in each language."""

# Where the adjective, the adposition and the verb stand: before or after their noun or object. A verb that comes
# "first" is before its subject too.
WORD_ORDERS = {
    "before before before": "af be bg bs cs da de el en et fi fo fy hr is lb lt lv mk nb nl nn no ru sh sk sl sr sv "
    "uk pl tl fil yi yue zh",
    "after before before": "ca co es fr gl ha he ht id ig it jv km lo ms mt oc pt ro sc sq su sw th vi xh yo zu",
    "after before first": "ar arz br cy ga gd gv haw kw mg mi sm to",
    "before after after": "am as az ba bn gu hi hu hy ja ka kk kn ko ky ml mn mr ne or pa ps qu si ta te tk tr tt ug "
    "ur uz",
    "after after after": "bo eu my",
    "after before after": "ckb fa ku la tg",
}
VERB_LAST = frozenset(code for order, codes in WORD_ORDERS.items() if order.endswith("after") for code in codes.split())
# Here an auxiliary stands second in its clause, and its verb at the end.
VERB_SECOND = frozenset(["af", "de", "fy", "gsw", "lb", "nds", "nl"])
# Here "be" makes tenses and not passives. UCREL's Finnish and Welsh texts give it its own meaning there too.
TENSES_WITH_BE = frozenset(["br", "cy", "et", "fi", "ga", "gd", "gv", "kw"])
