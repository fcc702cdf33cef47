import { pageData } from "../common/dom.js";
import { Table } from "../table/table.js";

new Table(pageData("state"));
