// A tab's tables. Each row has details, and each table's order, page and search are kept in the address.
import type { ComponentChildren } from 'preact';
import { SearchBox } from '../../../../page-kit/controls';
import { clamp, counted, whole } from '../../../../page-kit/numbers';
import { type Column, Table, type TableLayout, type TableOrder } from '../../../../page-kit/table';
import type { ListSettings, PagePlace } from '../address';
import { isSamePlace, type OpenView, useAddress, usePage } from '../navigation';

interface ListSource<Item> extends TableLayout<Item> {
  /** Its settings are `ID.sort` and `ID.page`. */
  id: string;
  items: readonly Item[];
  /** As in the address: a column's title in lower case, after a "-" if the order is descending. */
  defaultSort?: string;
  placeOf: (item: Item) => PagePlace;
  /** A quicker test than `placeOf`, for a very long list. */
  isAt?: (place: PagePlace) => (item: Item) => boolean;
}

const sortOf = <Item,>({ column, isDescending }: TableOrder<Item>): string =>
  (isDescending ? '-' : '') + column.title.toLowerCase().replaceAll(' ', '-');

function orderNamed<Item>(columns: (Column<Item> | false)[], sort?: string): TableOrder<Item> | undefined {
  return columns
    .flatMap((column) => (column && column.rank ? [false, true].map((isDescending) => ({ column, isDescending })) : []))
    .find((order) => sortOf(order) === sort);
}

interface ListProps<Item> {
  source: ListSource<Item>;
  rows: readonly Item[];
  order: TableOrder<Item> | undefined;
  indexOf: (place?: PagePlace) => number;
  pageIn: (settings: ListSettings, chosen: number) => number;
}

function List<Item>({ source, rows, order, indexOf, pageIn }: ListProps<Item>) {
  const { show, arrange } = usePage();
  const { place, settings } = useAddress();
  const { id, placeOf } = source;
  const chosen = indexOf(place);
  return (
    <Table
      {...source}
      rows={rows}
      order={order}
      onSort={(wanted) => arrange({ [`${id}.sort`]: sortOf(wanted), [`${id}.page`]: '1' })}
      page={pageIn(settings, chosen)}
      onTurn={(page) => arrange({ [`${id}.page`]: String(page + 1) })}
      chosen={chosen}
      onChoose={(index, gesture) => show(placeOf(rows[index]!), gesture)}
    />
  );
}

export function openList<Item>(source: ListSource<Item>, { [`${source.id}.sort`]: sort }: ListSettings): OpenView {
  const { id, items, columns, pageSize, placeOf, defaultSort } = source;
  const asked = orderNamed(columns, sort);
  const order = asked ?? orderNamed(columns, defaultSort);
  const rank = order?.column.rank;
  const rows = rank ? items.toSorted((a, b) => (order.isDescending ? -1 : 1) * (rank(a) - rank(b))) : items;
  const indexOf = (place?: PagePlace): number =>
    place ? rows.findIndex(source.isAt?.(place) ?? ((item) => isSamePlace(placeOf(item), place))) : -1;
  const pageKey = `${id}.page`;

  /** Counted from 0. Without a setting, it is the page of the chosen row. */
  function pageIn(settings: ListSettings, chosen = 0): number {
    const page = Number(settings[pageKey]) - 1;
    return clamp(Math.floor(page >= 0 ? page : chosen / pageSize), 0, Math.ceil(rows.length / pageSize) - 1);
  }

  return {
    content: <List source={source} rows={rows} order={order} indexOf={indexOf} pageIn={pageIn} />,
    firstPlace: (settings) => (rows.length > 0 ? placeOf(rows[pageIn(settings) * pageSize]!) : undefined),
    locate(place) {
      const index = indexOf(place);
      const page = index < pageSize ? undefined : String(Math.floor(index / pageSize) + 1);
      return index < 0 ? undefined : { [pageKey]: page };
    },
    unknown: sort !== undefined && !asked ? [`order called "${sort}"`] : [],
  };
}

/** One tab made of several lists, or of a list and more. */
export const joined = (lists: OpenView[], content: ComponentChildren): OpenView => ({
  content,
  firstPlace: (settings) => lists.map((list) => list.firstPlace(settings)).find(Boolean),
  locate: (place) => lists.map((list) => list.locate(place)).find(Boolean),
  unknown: lists.flatMap(({ unknown }) => unknown),
});

interface ListSearchProps {
  id: string;
  placeholder: string;
  noun: string;
  found: number;
  total: number;
}

export function ListSearch({ id, placeholder, noun, found, total }: ListSearchProps) {
  const { search } = usePage();
  const text = useAddress().settings[`${id}.search`] ?? '';
  const onInput = (typed: string) => search({ [`${id}.search`]: typed || undefined, [`${id}.page`]: undefined });
  return (
    <div class="filters" role="search">
      <SearchBox id={`${id}-text`} placeholder={placeholder} text={text} onInput={onInput} />
      <p class="hint" role="status">
        {found < total && `${whole(found)} of `}
        {counted(total, noun)}
      </p>
    </div>
  );
}
