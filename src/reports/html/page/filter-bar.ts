import { button, el, fill, labelled } from '../../../page-kit/dom';
import type { Filter } from './filter';
import { counted, whole } from '../../../page-kit/numbers';
import type { Report } from './report';
import { countVerdicts, LOOKS } from './verdicts';

/** A longer list is no use in a menu, and the search still finds the rest. */
const MOST_CHOICES = 2000;

type MenuKey = 'verdict' | 'group' | 'subject';

export class FilterBar {
  readonly element: HTMLElement;
  readonly search = el('input', { type: 'search', autocomplete: 'off', spellcheck: false, 'aria-keyshortcuts': '/' });
  private readonly status = el('span', { role: 'status' });
  private readonly clear = button('Clear filters', () => this.clearAll(), { class: 'link' });
  private readonly menuUpdates: (() => void)[] = [];
  private filter: Filter = {};

  constructor(
    private readonly report: Report,
    private readonly onChange: (filter: Filter) => void,
  ) {
    const { cases, subjects, mode } = report;
    this.search.placeholder = mode === 'class' ? 'Student, case or diagnosis' : 'Case, message or diagnosis';
    this.search.addEventListener('input', () => this.set({ ...this.filter, text: this.search.value }));
    const verdicts = ['failed' as const, ...countVerdicts(subjects).keys()];
    this.element = el(
      'div',
      { class: 'filters', role: 'search', 'aria-label': 'Filters' },
      labelled('Search', this.search, 'filter-text'),
      this.menu('Verdict', 'verdict', verdicts, (verdict) =>
        verdict === 'failed' ? 'Any failure' : LOOKS[verdict].label,
      ),
      this.menu('Group', 'group', [...new Set(cases.map(({ group }) => group))], (group) => group || '(none)'),
      mode === 'class' && this.menu('Student', 'subject', subjects, ({ name }) => name),
      el('p', { class: 'hint' }, this.status, ' ', this.clear),
    );
  }

  set(filter: Filter): void {
    this.filter = filter;
    if (this.search.value !== (filter.text ?? '')) this.search.value = filter.text ?? '';
    for (const update of this.menuUpdates) update();
    this.onChange(filter);
  }

  showCount(matches: number): void {
    const { cases, subjects, mode } = this.report;
    const all = counted(cases.length * subjects.length, mode === 'class' ? 'result' : 'case');
    const isFiltered = Object.values(this.filter).some((part) => part !== undefined && part !== '');
    const only = this.filter.testCase && `, on ${this.filter.testCase.id} only`;
    fill(this.status, isFiltered ? [`${whole(matches)} of ${all}`, only] : all);
    this.clear.hidden = !isFiltered;
  }

  private clearAll(): void {
    this.set({});
    this.search.focus();
  }

  private menu<Key extends MenuKey>(
    label: string,
    key: Key,
    all: readonly NonNullable<Filter[Key]>[],
    nameOf: (value: NonNullable<Filter[Key]>) => string,
  ): HTMLElement {
    const values = all.slice(0, MOST_CHOICES);
    const select = el(
      'select',
      {},
      el('option', {}, 'All'),
      values.map((value) => el('option', {}, nameOf(value))),
    );
    select.addEventListener('change', () => this.set({ ...this.filter, [key]: values[select.selectedIndex - 1] }));
    this.menuUpdates.push(() => {
      const value = this.filter[key];
      if (value !== undefined && !values.includes(value)) {
        values.push(value);
        select.append(el('option', {}, nameOf(value)));
      }
      select.selectedIndex = value === undefined ? 0 : values.indexOf(value) + 1;
    });
    return labelled(label, select, `filter-${key}`);
  }
}
