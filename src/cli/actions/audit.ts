import { auditSuite } from '../../analysis/audit';
import { makePlan } from '../../grading/plan';
import { auditText } from '../../reports/audit-text';
import { colorsFor, EXIT, print, warn } from '../../text/console';

export async function auditAction(paths: string[], asJson: boolean): Promise<number> {
  const plan = await makePlan({ paths, onWarning: warn });
  const audit = await auditSuite(plan).finally(() => plan.close());
  print(asJson ? JSON.stringify(audit, null, 2) : auditText(audit, colorsFor(process.stdout)));
  if (audit.broken.length > 0) return EXIT.couldNotGrade;
  return audit.uncaught.length + audit.unfair.length + audit.disagreeing.length > 0 ? EXIT.failed : EXIT.passed;
}
