import { auditSuite } from '../../analysis/audit';
import { auditText } from '../../reports/audit-text';
import { Suite } from '../../suite/suite';
import { colorsFor, EXIT, print, warn } from '../../text/console';

export function auditAction(paths: string[], asJson: boolean): number {
  const suite = new Suite(paths);
  suite.warnings.forEach(warn);
  const audit = auditSuite(suite);
  print(asJson ? JSON.stringify(audit, null, 2) : auditText(audit, colorsFor(process.stdout)));
  if (audit.broken.length > 0) return EXIT.couldNotGrade;
  return audit.uncaught.length + audit.unfair.length + audit.disagreeing.length > 0 ? EXIT.failed : EXIT.passed;
}
