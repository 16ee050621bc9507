"""JsReport links a bundle once more, and describes what is in it. It runs only when something asks for that."""

load("//rules/private:bundle_info.bzl", "add_bundle")
load("//rules/private:flags.bzl", "display_label", "flag")
load(":run.bzl", "declare_private", "run", "verb_args")

SizesInfo = provider("How large a bundle's files and modules are.", fields = {"file": "File: the report's data."})

def report(ctx, bundle):
    """Registers the action.

    Args:
      ctx: The context of a js_bundle.
      bundle: Its BundleInfo.

    Returns:
      The report as a page, and as data.
    """
    page = ctx.actions.declare_file(ctx.label.name + ".report.html")
    data = declare_private(ctx, "report.json")
    args = verb_args(ctx, "report", page)
    args.add(data, format = "--data-out=%s")
    args.add(flag("label", display_label(ctx.label)))
    add_bundle(args, bundle)
    run(ctx, args, inputs = bundle.inputs, outputs = [page, data], mnemonic = "JsReport", progress_message = "Reporting on %{label}")
    return page, data
