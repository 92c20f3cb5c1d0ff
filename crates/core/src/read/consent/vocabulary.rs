//! The words that a yes may be made of, besides those of the action itself.
//!
//! Before adding one, try it in a sentence that means no: "I have *work*", "I will *confirm* later".

/// Agreement, besides the yes-words and words of praise that other readers share.
pub const AGREEING: &str = "do it|do that|do so|please do|go for it|go on|carry on|continue|move forward|\
    make it so|make it happen|set it up|you got it|you got that|you have got it|you have it|you did|\
    you sure did|nailed it|that is it|this is it|that it is|that is the one|that is the plan|that would be it|\
    like a plan|is what i|just what i|want that|want this|all i want|all i need|how i want it|like it|\
    like that|love it|love that|will take it|will take them|lock it in|permission granted|my permission|\
    my approval|my confirmation|in agreement|deal|bingo|happy with|why not|suit me|suit my|fits|let us go|\
    makes sense|checks out|in order|all set|the trick|the ticket|could not be better|100 %|100 percent|a yes|\
    a go|green light|thumbs up|on the money|on the nose|on board|to a tee|to a t|my intention|my wish|\
    my desire|am certain|am positive|suit us|suits me|matches|go with that|go with it|go with this|\
    go right ahead|on the mark|more like it|hit the nail on the head|is the idea|will take that|copy that|\
    how it should be|make the booking|make the reservation|is the right one|is the correct one|is the case|\
    on target|like a charm|a winner|count me in|sign me up|hook me up|read my mind|let us roll|as i asked|\
    as i wanted|as requested|my consent|give my consent|give my approval|give my permission|that is better|\
    much better|do the needful|meets my needs|meets our needs|meets my requirements";

/// Verbs that only ask to carry a thing out: "*finalize* it". Any other verb may ask for something else.
pub const COMPLETING: &str = "make|place|put|get|set|send|start|finish|complete|finalize|finalise|process|submit|\
    secure|verify|execute|initiate|handle|grab|take|lock|run|seal";

/// Words that no sentence ends on, so that the speaker was cut off.
pub const UNFINISHED: &str = "and|also|i|we|my|your|the|an|to|very|um|uh|er|erm|oh|i want|i need|i would like|\
    thing is|so like";

/// Agreement that is never a mere "go on, I'm listening", as "ok" and "right" can be.
pub const FIRM: &str = "yes|yeah|yea|yep|yup|correct|confirm|confirmed|perfect|absolutely|definitely|exactly|\
    indeed|go ahead|sure|proceed|agreed|approved";

/// Negative or conditional in form only.
pub const REASSURING: &str = "no changes|no change|nothing to change|nothing to fix|no objection|no objections|\
    no doubt|no need to change anything|nothing wrong|not see any problems|no more changes|no other changes|\
    no further changes|nothing else|nothing more|nothing to add|all for now|no issues|sorry for the trouble|\
    sorry for the confusion|sorry about that|no complaints|no mistakes|no errors|no corrections|\
    could not agree more|can hardly wait|can barely wait|if you do not mind|asap|without a doubt|can not wait|\
    if you please|if you would|as soon as possible|in advance";

/// What promises a question, so that the reply is unfinished without one.
pub const PREAMBLE: &str = "one more thing|one last thing|one question|one more question|quick question|\
    just curious|out of curiosity|by the way|btw|one other thing|a question|a few questions|\
    a couple of questions|before i forget|lastly|additionally|in addition";

/// Words that neither agree nor change anything.
pub const NEUTRAL: &str = "i|we|me|my|us|your|them|there|here|the|a|an|of|to|for|with|by|at|in|on|as|about|out|\
    up|through|be|been|go|going|get|very|really|quite|pretty|totally|completely|entirely|nicely|much|many|\
    every|too|also|now|right now|right away|sounds|sound|looks|look|seems|seem|got|gotten|heard|understood|\
    said|want|wanted|need|needed|like|love|wish|desire|detail|the one|the same|a lot|help|helpful|appreciate|\
    appreciated|cheers|ta|ty|a bunch|a million|a ton|ever so|sir|madam|maam|mate|dear|buddy|man|dude|ji|\
    my friend|i mean|simply|truly|entire|each|such|ever|mentioned|stated|listed|given|described|specified|\
    intended|expected|hoping|hoped|appears|appear|sounding|assistance|assistant|assisting|helping|service|\
    effort|grateful|thankful|obliged|thrilled|delighted|eager|needful|confirmation|booking|reservation|plans|\
    purposes|requirements|preferences|behalf|my part|meant|am after|big help|useful|enjoy|interesting|fun|\
    exciting|try it|this time|bye|goodbye|(|how i|how we|your time|i checked|i have checked|from my side|\
    from my end|my side|my end|from me|finally|at last|process|most helpful|asked|was after|immediately|enough|\
    further|again|you know|i see|done|take care|had|in mind|requested|asked for|my needs|hereby|arrangement|\
    choice|plan|idea|job|thing|terms|request|from you|excited|glad|happy|pleased|wow|yay|whew|forward|ahead|\
    provided|supplied|entered|gave|require|above|'|:|)|🙂|😊";

/// What a remark on the read-back starts with.
pub const SUBJECTS: &str =
    "that|this|it|you|those|these|they|all|everything|details|information|info|which|what you|what i";

/// Made of the words above, but often a refusal, a delay or a change.
pub const FALSE_FRIENDS: &str = "yeah right|will confirm|need to confirm|have to confirm|want to confirm the|\
    will approve|need to approve|have to approve|have work|got work|go to work|have to work|need to work|\
    for work|at work|need work|my work|to be sure|ok so|right so|will look|to look|need help|need assistance|\
    need confirmation|want confirmation|want help|you sure|i wish it|i wish that|too good|too much|\
    want the right|need the right|want the correct|need the correct|about to|to correct|please correct|\
    correct the|correct my|correct me|correct that|correct it|need a|want a|would like a|need the details|\
    need to be|has to|have to|that again|it again|all again|you wish|about right|said yes|would have|for now|\
    just me|i meant to|i will do it|i will do that|and my friend|with my friend|for my friend|us all|all of us|\
    i heard|used to|i was fine|is enough|please confirm the details|needs work|that can go|need to go|\
    got to go|want to know|wanted to know|need to know";

/// Words that doubt, delay or find fault, in any of their forms: "that is *steep*", "*skip* it".
pub const HEDGES: &str = "wrong|bad|false|odd|off|old|new|other|another|different|opposite|late|early|soon|far|\
    long|short|high|low|big|small|more|less|most|least|almost|half|part|rest|bit|kind|sort|close|near|never|\
    nothing|none|nowhere|except|steep|pricey|expensive|awful|terrible|horrible|ridiculous|crazy|weird|strange|\
    stupid|nonsense|confusing|worse|worst|problem|issue|error|mistake|typo|joke|lie|suck|fail|mess|mix|miss|\
    lack|forget|forgot|left|lost|skip|drop|scrap|scratch|ditch|stop|hold|pause|delay|abort|kill|void|leave|\
    keep|save|add|double|triple|halve|split|extend|shorten|upgrade|downgrade|clear|erase|explain|spell|read|\
    check|ask|tell|show|consider|doubt|hate|guess|suppose|depend|assume|pending|clash|conflict|use|put down|\
    minute|moment|sec|while|yet|still|first|next|last|twice|both|rubbish|garbage|trash|useless|pass|bin|nix|\
    pity|shame|waste|busy|taken|full|gone";
