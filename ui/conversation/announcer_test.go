//go:build js

package conversation_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
)

// listen notes all that is put in a live region, as a screen reader would.
// On a busy machine, the first announcement is there before it begins.
const listen = `() => {
	window.heard = [...document.querySelectorAll(".il-announcer > *")].map(line => line.textContent);
	window.listener?.disconnect();
	window.listener = new MutationObserver(records => {
		for (const {target, addedNodes, type} of records) {
			const region = (target.parentElement && type === "characterData" ? target.parentElement : target).closest("[aria-live], [role=log]");
			if (!region || region.ariaLive === "off") continue;
			for (const node of type === "characterData" ? [target] : addedNodes) heard.push(node.textContent);
		}
	});
	listener.observe(document.body, {subtree: true, childList: true, characterData: true});
}`

// hear checks that exactly this has been announced since the last call.
func (p *logPage) hear(t *testing.T, want string) {
	t.Helper()
	p.WaitFor("heard.length")
	var got []string
	if p.Eval("heard.splice(0)").Decode(&got); !slices.Equal(got, []string{want}) {
		t.Fatalf("heard %q, want %q", got, want)
	}
}

// hearNothing checks that a notice is the next thing, and the only thing, to be announced.
func (p *logPage) hearNothing(t *testing.T) {
	t.Helper()
	p.Update(func() { p.add(transcript.Entry{Kind: transcript.Notice, Note: locales.Plain("Next")}) })
	p.hear(t, "Notice: Next")
}

func (p *logPage) change(seq int, edit func(*transcript.Entry)) {
	p.Update(func() {
		entry := *p.all[seq]
		edit(&entry)
		p.all[seq] = &entry
	})
}

func pendingRequest(id int, text string) transcript.Entry {
	return transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, RequestID: id, Text: text}
}

func TestEachKindOfEntryIsAnnouncedInSeparateWords(t *testing.T) {
	p := mountLog(t)
	for want, entry := range map[string]transcript.Entry{
		"You: echo hello":               {Kind: transcript.Prompt, Text: "echo hello"},
		"Output: one two":               {Kind: transcript.Output, Status: transcript.Done, Text: "one\n\ntwo\n"},
		"Output: Failed. no. Exit 1":    {Kind: transcript.Output, Status: transcript.Failed, Text: "no", Note: locales.Plain("Exit 1")},
		"Tool: Edit a.go. Done":         {Kind: transcript.Tool, Status: transcript.Done, Title: "Edit a.go", Text: "folded"},
		"Reply: Sum a b unbroken":       {Kind: transcript.Reply, HTML: "<h4>Sum</h4><table><tr><td>a<td>b</table><p>un<b>broken</b></p>"},
		"Files changed: 2":              {Kind: transcript.Changed, Changes: &transcript.Changes{FileList: transcript.FileList{Total: 2}}},
		"Request #1: Waiting. ls. a.go": {Kind: transcript.Request, Status: transcript.Pending, RequestID: 1, Text: "ls", Diffs: []transcript.Diff{{Path: "a.go"}}},
		"Request #2: Waiting. a⟨U+202E⟩b. This contains hidden characters. Each is spelled out in ⟨angle brackets⟩.": pendingRequest(2, "a\u202eb"),
	} {
		p.Update(func() { p.add(transcript.Entry{Kind: transcript.Thought, Text: "folded"}, entry) })
		p.hear(t, want)
	}
	p.Text("echo hello").ExpectCount(1)
	p.Role("alert").ExpectAbsent()
	p.ExpectAccessible()
}

func TestWhatStreamsIsAnnouncedWhenItEnds(t *testing.T) {
	p := mountLog(t)
	p.Update(func() {
		p.running = true
		p.add(transcript.Entry{Kind: transcript.Output, Status: transcript.Running, Text: "1"}, transcript.Entry{Kind: transcript.Reply, Text: "It"})
	})
	p.hearNothing(t)
	p.change(0, func(e *transcript.Entry) { e.Text = "1 2" })
	p.change(1, func(e *transcript.Entry) { e.Text = "It works" })
	p.hearNothing(t)
	p.change(0, func(e *transcript.Entry) { e.Status = transcript.Done })
	p.hear(t, "Output: 1 2")
	p.Update(func() { p.running = false })
	p.hear(t, "Reply: It works")
	p.Update(func() { p.running = true })
	p.Update(func() { p.running = false })
	p.hearNothing(t)
}

func TestAReplyThatGrowsWithoutRunningIsNotCutShort(t *testing.T) {
	p := mountLog(t)
	p.Update(func() { p.add(transcript.Entry{Kind: transcript.Reply, Text: "It"}) })
	p.hear(t, "Reply: It")
	p.change(0, func(e *transcript.Entry) { e.Text = "It works" })
	p.hear(t, "Reply: works")
}

func TestAQueuedPromptIsReadWhenItsTurnComes(t *testing.T) {
	p := mountLog(t)
	p.Update(func() { p.add(transcript.Entry{Kind: transcript.Prompt, Status: transcript.Pending, Text: "later"}) })
	p.hear(t, "You: Queued")
	move := func(from int, status transcript.Status) {
		p.Update(func() {
			p.all[from] = &transcript.Entry{Seq: from, Kind: transcript.Notice, Variant: transcript.Superseded}
			p.add(transcript.Entry{Kind: transcript.Prompt, Status: status, Text: "later"})
		})
	}
	move(0, "")
	p.hear(t, "You: later")

	p.Update(func() { p.add(transcript.Entry{Kind: transcript.Prompt, Status: transcript.Pending, Text: "later"}) })
	p.hear(t, "You: Queued")
	p.change(2, func(e *transcript.Entry) { e.Status = transcript.Stopped })
	p.hear(t, "You: Stopped. later")
	move(2, transcript.Stopped)
	p.hearNothing(t)
}

func TestOfHistoryOnlyAnOpenRequestIsAnnounced(t *testing.T) {
	p := mountLog(t, append(lines(0, 200), pendingRequest(1, "ls"))...)
	p.hear(t, "Request #1: Waiting. ls")
	p.log.Eval("el => { el.scrollTop = 0 }")
	p.Text("line 101").ExpectVisible()
	p.Button("Jump to latest").Click()
	p.Text("Request #1").ExpectVisible()
	p.hearNothing(t)
	p.change(200, func(e *transcript.Entry) { e.Status = transcript.Approved })
	p.hear(t, "Request #1: Approved")
}

func TestARequestIsAnnouncedToAReaderWhoHasScrolledUp(t *testing.T) {
	p := mountLog(t, lines(0, 200)...)
	p.log.Eval("el => { el.scrollTop = 0 }")
	p.Text("line 100").ExpectVisible()
	p.Update(func() {
		p.waiting = []transcript.Waiting{{Seq: len(p.all) - 1, RequestID: 1}}
		p.add(append(lines(200, 203), pendingRequest(1, "ls"))...)
	})
	p.hear(t, "A request is waiting further down the transcript.")
	p.Button("Jump to latest").Click()
	p.hear(t, "Request #1: Waiting. ls")
}

func TestADialogHoldsBackWhatIsNewAndLeavesNothingToRepeat(t *testing.T) {
	p := mountLog(t)
	p.Update(func() { p.add(lines(0, 1)...) })
	p.hear(t, "You: line 0")
	p.Update(func() { p.dialog = true })
	p.Role("dialog").ExpectVisible()
	if left := p.CSS(".il-announcer").Eval("el => el.textContent").String(); left != "" {
		t.Errorf("%q would be read again when the dialog closes", left)
	}

	p.Update(func() { p.add(pendingRequest(1, "ls")) })
	p.CSS("[data-kind=request] [data-variant=primary]").ExpectEnabled() // which takes longer than an announcement
	if p.Eval("heard.length").Int() > 0 {
		t.Error("it was announced behind the dialog, where nothing is heard")
	}
	p.Press("Escape")
	p.hear(t, "Request #1: Waiting. ls")
}

func TestAnAnnouncementIsBounded(t *testing.T) {
	p := mountLog(t)
	p.Update(func() {
		p.add(transcript.Entry{Kind: transcript.Output, Status: transcript.Done, Text: strings.Repeat("字", 5000)})
	})
	p.hear(t, "Output: "+strings.Repeat("字", 400)+"… The rest is in the transcript.")
	p.Update(func() { p.add(append([]transcript.Entry{pendingRequest(1, "ls")}, lines(0, 30)...)...) })
	p.hear(t, "Earlier entries not read out: 25. Request #1: Waiting. ls. You: line 25. You: line 26. You: line 27. You: line 28. You: line 29")
}
