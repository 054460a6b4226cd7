package uitest

import (
	"crypto/rand"
	"fmt"
	"os"
	"strconv"
	"time"
)

func headed() bool {
	on, _ := strconv.ParseBool(os.Getenv("UITEST_HEADED"))
	return on
}

// Pause hands the page to you until you press F8 in it. It needs UITEST_HEADED=1,
// and fails the test without, so one that is left in cannot hang or pass.
// The -timeout of go test keeps running.
func (p *Page) Pause() {
	p.t.Helper()
	if !headed() {
		p.t.Fatal("Pause needs a window: set UITEST_HEADED=1, or remove it")
	}
	fmt.Printf("uitest: %s is paused: press F8 in its page to go on\n", p.t.Name()) // t.Log would wait for the test's end
	for id, paused := rand.Text(), true; paused; time.Sleep(100 * time.Millisecond) {
		p.poll("the paused page", func() error {
			result, err := p.evaluate(helper("paused"), "value", []any{id})
			paused = string(result) != "false"
			return err
		})
	}
	p.Settle()
}
