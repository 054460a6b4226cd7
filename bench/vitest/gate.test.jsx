// The same 20 specs as bench/testdata/dialog/gate_test.go.
import { useState } from "react";
import { beforeEach, expect, test } from "vitest";
import { render } from "vitest-browser-react";
import { page, userEvent } from "vitest/browser";
import { Gate } from "../react/src/gate.jsx";
import "../react/src/style.css";

const opener = page.getByRole("button", { name: "Open" });
const dialog = page.getByRole("alertdialog");
const box = page.getByRole("checkbox");
const cancel = page.getByRole("button", { name: "Cancel" });
const confirm = page.getByRole("button", { name: "Enable Full access" });
let confirmed = 0;

function Owner() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>Open</button>
      <Gate open={open} onOpenChange={setOpen} onConfirm={() => confirmed++} />
    </>
  );
}

beforeEach(async () => {
  confirmed = 0;
  await render(<Owner />);
});

test("it starts closed", async () => {
  await expect.element(opener).toBeVisible();
  await expect.element(dialog).not.toBeInTheDocument();
});

test("a click opens it", async () => {
  await opener.click();
  await expect.element(dialog).toBeVisible();
});

test("enter opens it", async () => {
  opener.element().focus();
  await userEvent.keyboard("{Enter}");
  await expect.element(dialog).toBeVisible();
});

test("its title names it", async () => {
  await opener.click();
  await expect.element(page.getByRole("alertdialog", { name: "Enable Full access?" })).toBeVisible();
});

test("its warning describes it", async () => {
  await opener.click();
  await expect.element(dialog).toHaveAccessibleDescription(/^Full access removes/);
});

test("the focus starts on cancel", async () => {
  await opener.click();
  await expect.element(cancel).toHaveFocus();
});

test("the box starts clear", async () => {
  await opener.click();
  await expect.element(box).not.toBeChecked();
});

test("confirm starts disabled", async () => {
  await opener.click();
  await expect.element(confirm).toBeDisabled();
});

test("a tick enables confirm", async () => {
  await opener.click();
  await box.click();
  await expect.element(confirm).toBeEnabled();
});

test("clearing the tick disables confirm", async () => {
  await opener.click();
  await box.click();
  await box.click();
  await expect.element(confirm).toBeDisabled();
});

test("the label ticks the box", async () => {
  await opener.click();
  await page.getByText(/I understand the risks/).click();
  await expect.element(box).toBeChecked();
});

test("the box comes before cancel", async () => {
  await opener.click();
  await userEvent.tab({ shift: true });
  await expect.element(box).toHaveFocus();
});

test("space ticks the box", async () => {
  await opener.click();
  await userEvent.tab({ shift: true });
  await userEvent.keyboard(" ");
  await expect.element(box).toBeChecked();
});

test("confirm acts once", async () => {
  await opener.click();
  await box.click();
  await confirm.click();
  expect(confirmed).toBe(1);
});

test("confirm closes it", async () => {
  await opener.click();
  await box.click();
  await confirm.click();
  await expect.element(dialog).not.toBeInTheDocument();
});

test("cancel does nothing", async () => {
  await opener.click();
  await box.click();
  await cancel.click();
  await expect.element(dialog).not.toBeInTheDocument();
  expect(confirmed).toBe(0);
});

test("escape does nothing", async () => {
  await opener.click();
  await box.click();
  await userEvent.keyboard("{Escape}");
  await expect.element(dialog).not.toBeInTheDocument();
  expect(confirmed).toBe(0);
});

test("a stray enter cancels", async () => {
  await opener.click();
  await userEvent.keyboard("{Enter}");
  await expect.element(dialog).not.toBeInTheDocument();
  expect(confirmed).toBe(0);
});

test("the next opening clears the tick", async () => {
  await opener.click();
  await box.click();
  await userEvent.keyboard("{Escape}");
  await opener.click();
  await expect.element(box).not.toBeChecked();
});

test("the keyboard alone confirms", async () => {
  opener.element().focus();
  await userEvent.keyboard("{Enter}");
  await userEvent.tab({ shift: true });
  await userEvent.keyboard(" ");
  await userEvent.tab();
  await userEvent.tab();
  await userEvent.keyboard("{Enter}");
  await expect.element(dialog).not.toBeInTheDocument();
  expect(confirmed).toBe(1);
});
