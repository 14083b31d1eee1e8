//! English word lists. An underscore joins a phrase, and a star stands for any ending.

pub const NUMBER_WORDS: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen \
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred \
    hundreds thousand thousands million millions billion billions trillion trillions dozen dozens half twice \
    thirds percent";

pub const AUXILIARIES: &str = "is are was were has have had does do did will would can could may might must \
    should isn't aren't wasn't weren't hasn't haven't doesn't don't didn't won't can't";

pub const IRREGULAR_PAST: &str = "agreed ate beat became began begun blew born borne bought broke broken brought \
    built came caught chose chosen dealt drew driven drove fallen fell fled flew flown fought found freed froze \
    gave given gone grew grown held hid hit kept laid led left lent lost made met overtook paid ran risen rose \
    said sank sent shot shown shrank shrunk sold sought spent spoke stole stolen stood struck sunk swore sworn \
    taken taught threw told took tore undertook went withdrew won wore written wrote";

/// Words in "-ed" that tell of a state or a feeling, not an event.
pub const NOT_PAST: &str = "hundred sacred naked wicked red bed concerned interested pleased delighted honored \
    honoured tired excited worried surprised supposed committed determined convinced prepared qualified disappointed \
    satisfied united dedicated opposed involved needed wanted blessed complicated balanced limited educated \
    experienced skilled talented troubled frustrated scared ashamed";

pub const PRESENT_VERBS: &str = "says carries makes takes gives gets goes comes runs owns sells employs serves \
    holds opens reopens closes remains becomes stands includes contains produces provides wins loses rises falls \
    faces pays spends costs cost lies spans covers announces launches";

pub const QUANTITIES: &str = "percent* cent dollar* pound* euro* million* billion* trillion* thousand* average \
    per rate rates majority quarter third";

pub const CHANGES: &str = "increas* decreas* rose risen rising fell fallen dropp* declin* grew grown doubl* \
    tripl* halved cut cuts reduc* raised lowered gone_up gone_down went_up went_down is_up are_up is_down \
    are_down came_down got_rid eliminat* lost shr* soar* surg* plung*";

pub const COMPARISONS: &str = "than highest lowest largest biggest smallest longest tallest fastest oldest \
    deadliest richest poorest hottest record in_history first_time the_first the_only the_most higher lower fewer \
    rank* times_as in_the_world most_of \
    all_time last_in first_in ever_before the_worst";

pub const PAST_TIMES: &str = "ago since last_year last_month last_week the_last the_past yesterday january \
    february april june july august september october november december monday tuesday wednesday thursday friday \
    saturday sunday in_march in_may every_year a_year each_year decade* century";

pub const RECORDS: &str = "voted votes vetoed signed passed repealed sponsored opposed supported proposed \
    promised vote_no vote_against vote_for banned convicted arrested killed died founded invented discovered elected appointed according_to \
    study studies survey* poll polls report reported statistics data researchers scientists";

pub const RELATIONS: &str = "cause causes caused cure cures prevent prevents contain contains consist* kill kills \
    produces leads_to linked_to made_of made_from capital_of located known_as known_for is_called belongs orbit* \
    borders owns employs exports imports spends pays costs native_to member_of visible_from illegal";

pub const PUBLIC_AFFAIRS: &str = "tax* job jobs unemploy* deficit* debt budget* spending inflation wage* income* \
    price* insurance medicare pension* crime murder* prison* troops weapon* nuclear missile* oil gas coal \
    emission* immigra* vaccin* virus* cancer disease* poverty trade bill law legislation senate congress \
    parliament administration court population exports imports compan* business* \
    bank* factor* hospital* police war recession ban treaty loophole* contract* loan* premium* tuition money fund*";

pub const OPINIONS: &str = "i_think i_believe i_feel i_hope i_want i_wish i_guess i_suppose i_agree i_disagree \
    i_don't_think i_don't_believe i_don't_know i_don't_want i_do_not i_like i_love i_intend i'd i_would we_want \
    we_believe we_hope in_my_opinion in_my_view in_my_judgment my_view seems_to_me i'm_sure i_am_sure i_support";

pub const OBLIGATIONS: &str = "should shouldn't must ought need_to needs_to we_need have_to has_to got_to \
    we_can we_can't we_cannot make_sure it's_time it_is_time deserve*";

pub const FUTURES: &str = "will won't going_to gonna i'll we'll you'll they'll he'll she'll it'll shall";

pub const CONDITIONS: &str = "if would wouldn't could might maybe perhaps whether unless";

pub const JUDGEMENTS: &str = "good bad great better best worse worst wrong important wonderful terrible awful \
    beautiful amazing proud fair unfair strong tough serious honest ridiculous disgrace* outrage* love hate \
    very really absolutely frankly mistake nice fine happy glad sad interesting essential values dream* hope \
    leadership vision future";

pub const ABSTRACTIONS: &str = "freedom opportunit* change approach problem* challenge* responsib* peace strength \
    choice philosophy principle* priorit* commitment goal* the_key kind_of plan_is is_to is_about the_next \
    our_children american_people faith trust courage character confidence purpose";

/// Numbers that order a speech, and measure nothing.
pub const COUNTING: &str = "two_things three_things two_ways three_ways two_points three_points three_parts \
    number_two number_three two_minutes seconds the_two 21st_century next_four";

/// That somebody thought or spoke is no event.
pub const TALK: &str = "said thought meant tried mentioned asked believed talked learned listened happened \
    described suggested indicated pointed discussed";

/// Talk about the talk.
pub const ASIDES: &str = "thank thanks let_me let's let_us good_evening good_morning welcome ladies_and \
    question questions answer issue issues talk talked talking discuss* debate* tonight mention* respond* sorry \
    please appreciate understand difference differences point";

pub const SITE_FURNITURE: &str = "subscribe newsletter click sign_up read_more follow_us all_rights copyright \
    advertisement getty_images our_cookies privacy_policy contributed_to_this share_this";

pub const VAGUE: &str = "thing things something anything everything nothing way ways kind lot lots people \
    somebody everybody anybody know think want get got going go say make well now right really one time much \
    many more like look see mean come take back even also";
