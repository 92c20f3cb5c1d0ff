//! The words that a yes may be made of, besides those of the action itself.
//!
//! Before adding one, try it in a sentence that means no: "I have *work*", "I will *confirm* later".

/// Agreement, besides the yes-words and words of praise that other readers share.
pub const AGREEING: &str = "do it|do that|do so|please do|go for it|go on|carry on|continue|make it so|\
    make it happen|set it up|you got it|you have got it|you have it|nailed it|that is it|this is it|\
    that is the one|that is the plan|that would be it|sounds like a plan|what i want|what i wanted|\
    what i need|what i needed|what i asked for|what i would like|what i said|how i want it|like it|\
    like that|love it|love that|will take it|will take them|lock it in|permission granted|deal|bingo|\
    happy with|why not|suit me|let us go|makes sense|sweet|delightful|beautiful|exact|okie dokie|suitable|righto";

/// Agreement that is never a mere "go on, I'm listening", as "ok" and "right" can be.
pub const FIRM: &str = "yes|yeah|yep|yup|correct|confirm|confirmed|perfect|absolutely|definitely|go ahead";

/// What must not pass as a comment on a firm yes: "that is *steep*", "*skip* it".
pub const OBJECTIONS: &str = "wrong|bad|false|odd|off|old|late|early|soon|far|long|short|high|low|steep|costly|\
    pricey|expensive|awful|terrible|horrible|ridiculous|crazy|weird|strange|stupid|nonsense|confusing|worse|\
    skip|drop|scrap|scratch|forget|ditch|stop|hold|pause|abort|kill|void|leave|keep|double|triple|halve|\
    split|extend|shorten|upgrade|downgrade|clear|erase|explain|spell|verify|consider|doubt|hate";

/// Words that neither agree nor change anything.
pub const NEUTRAL: &str = "the|a|an|all|of|to|for|with|by|me|my|us|your|them|be|just|very|really|quite|pretty|\
    totally|completely|entirely|much|too|also|and|then|now|right now|right away|as well|sounds|sound|looks|\
    look|seems|seem|got|gotten|heard|understood|have|want|need|like|love|wish|desire|let us|here|out|about|\
    details|detail|information|info|everything|said|as is|as it is|as planned|as stated|the one|the ticket|\
    the same|a lot|help|helpful|appreciate|appreciated|cheers|sir|madam|maam|by the way|btw|enough|further|\
    again|you know|i see|arrangement|choice|plan|idea|job|thing|terms|request|one last thing|\
    one more thing|one question|from you|excited|glad|happy|pleased|wow|yay|whew|can not wait|looking forward|what you said|what you just said|'|:|)|🙂|😊";

/// What a statement starts with. An auxiliary after one of these opens no question.
pub const SUBJECTS: &str = "that|this|it|i|we|you|those|these|they|all|everything|details|which";

/// Made of the words above, but often a refusal or a delay.
pub const FALSE_FRIENDS: &str = "yeah right|will confirm|need to confirm|have to confirm|want to confirm the|\
    will approve|need to approve|have to approve|have work|got work|to work|for work|need work|my work|to be sure|ok so|right so|will look|to look|need help|want help|you sure|i wish it|i wish that|too good|\
    too much|want the right|need the right|want the correct|need the correct|about to|to correct|\
    please correct|correct the|correct my|correct that|correct it|need a|want a|like a|need the details|\
    need to be ready|that again|it again|all again|you wish|about right";

/// Turns an offer down, unless a yes came first or "with" follows.
pub const POLITE_REFUSAL: &str =
    "i am good|i am fine|i am ok|i am alright|i am all right|we are good|we are fine";

/// Words so often mistyped in a yes that a slip in one is let through, though it never counts as the yes.
pub const OFTEN_MISTYPED: &str = "yes|yeah|correct|perfect|please|thanks|good|great|sounds|confirm|confirmed";
