package audit

// The reasons that tell one refusal from another with the same code.
const (
	// Denied is the user's own answer to a prompt. No other reason is.
	Denied = "denied"
	// Rejected is the answer to an agent's request. Another entry says who gave it.
	Rejected = "rejected"
	TimedOut = "timed-out"
	NoGrant  = "no-grant"
	// Withdrawn means that the caller, or its grant, went first.
	Withdrawn = "withdrawn"
	// Outdated means that what a prompt asked about went first.
	Outdated = "outdated"
	// NobodyToAsk is for a host with no consent service, or no console open.
	NobodyToAsk = "nobody-to-ask"
	// DialogFailed means that the consent service could get no answer.
	DialogFailed = "dialog-failed"
	// NeedsConsole means that the system's dialog cannot take an acknowledgement.
	NeedsConsole = "needs-console"
	// TooManyPrompts is for a full queue, and for a quiet period.
	TooManyPrompts = "too-many-prompts"
	// Forbidden means that a rule refused it, whatever the user might have said.
	Forbidden   = "forbidden"
	WrongSecret = "wrong-secret"
)

// FilesChanged is why the host revokes a plugin's grant.
const FilesChanged = "files-changed"
