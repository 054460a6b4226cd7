package dom

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/job"
)

// WithCancel is context.WithCancel for go-app's context, which otherwise never ends.
func WithCancel(ctx app.Context) (_ app.Context, cancel func()) {
	ctx.Context, cancel = context.WithCancel(ctx.Context)
	return ctx, cancel
}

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
