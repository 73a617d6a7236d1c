"""All that a character breaks or has yet to do, with fixes that agree with each other."""

from dataclasses import replace

from sheetgen.character.rules.finding import Finding
from sheetgen.character.spending.ledger import LEGAL
from sheetgen.character.trials import Trial


def all_findings(trial: Trial) -> list[Finding]:
    """List a character's findings, those of its budgets among them. A legal one has none."""
    character, findings = trial.values.character, list(trial.findings)
    if not character.is_npc:
        has_faults = (each.is_certain and each.statement.score != LEGAL for each in trial.ledgers)
        if any(finding.fix for finding in findings) or any(has_faults):
            findings = _with_budgets(trial, findings)
    return [finding for finding in findings if not finding.is_waived_by(character)]


def _with_budgets(trial: Trial, findings: list[Finding]) -> list[Finding]:
    """Add the budgets' findings, whose advice counts each rating as brought within its range."""
    # Most characters are legal, and checking them shouldn't wait for all this to be imported.
    from sheetgen.character.advice import budget_findings, is_a_total, next_step

    fixes = {key: value for finding in findings for key, value in finding.fix.items()}
    mended = trial.changed(fixes) if fixes else trial
    for ledger in trial.ledgers:
        out_of_range = [each for each in findings if each.fix.keys() & ledger.purview.slot_ids]
        if not out_of_range:
            findings += budget_findings(trial, ledger)
            continue
        then = mended.ledger_like(ledger)
        after, score = list(budget_findings(mended, then)), ledger.statement.score
        if score != LEGAL and is_a_total(ledger):  # a total is given as the file has it
            for own in budget_findings(trial, ledger, with_cuts=False):
                is_same = not after or (after[0].report == own.report and not score.broken)
                words = "" if is_same else f"With each rating mended, {next_step(mended, then)}."
                findings.append(_followed_by(own, words, []))
        elif score != LEGAL:
            words = "" if then.statement.score == score else "This counts each rating as mended."
            findings += (_followed_by(each, words, []) for each in after)
        elif after:  # its points add up only thanks to a rating that is out of range
            words = " ".join(["Then:", *(each.report for each in after)])
            if is_a_total(then):
                words = f"Then {next_step(mended, then)}."
            findings[findings.index(out_of_range[0])] = _followed_by(out_of_range[0], words, after)
    return findings


def _followed_by(finding: Finding, words: str, later: list[Finding]) -> Finding:
    """Add some words to a finding's report, and to its fix those of the later findings."""
    fix = finding.fix | {key: value for each in later for key, value in each.fix.items()}
    return replace(finding, report=f"{finding.report} {words}".strip(), fix=fix)
