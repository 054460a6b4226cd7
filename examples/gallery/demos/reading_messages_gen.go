// Code generated from locales/reading/*.toml by locales/generate. DO NOT EDIT.

package demos

import "github.com/interlock/interlock/locales"

var readingMessages = locales.Catalog{
	"en": {
		"plan.fix":         "Fix the total",
		"plan.next":        "Next step",
		"plan.read":        "Read the cart's code",
		"plan.test":        "Run the tests",
		"reading.call":     "Read {{.File}}",
		"reading.find":     "Go to cart7.go",
		"reading.full":     "The agent's context is full.",
		"reading.grow":     "Add a line of code",
		"reading.prompt":   "Find out why the total is wrong.",
		"reading.remedied": "You picked a next step.",
		"reading.reply":    "The loop skipped the first price. Select some of this while it grows.",
	},
	"zh": {
		"plan.fix":         "修正总价",
		"plan.next":        "下一步",
		"plan.read":        "阅读购物车代码",
		"plan.test":        "运行测试",
		"reading.call":     "读取 {{.File}}",
		"reading.find":     "跳到 cart7.go",
		"reading.full":     "智能体的上下文已满。",
		"reading.grow":     "添加一行代码",
		"reading.prompt":   "查一查总价为什么不对。",
		"reading.remedied": "你已选择下一步。",
		"reading.reply":    "循环跳过了第一个价格。可以在回复增长时选中一些文字。",
	},
}
