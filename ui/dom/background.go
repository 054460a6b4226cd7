package dom

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/job"
)

// Background makes a Task of a function that blocks. go-app drops the result if
// ctx's element has gone by then, so pass the context of one that stays.
func Background(ctx app.Context, work func() error) job.Task {
	return func(done func(error)) {
		go func() {
			err := work()
			ctx.Dispatch(func(app.Context) { done(err) })
		}()
	}
}
