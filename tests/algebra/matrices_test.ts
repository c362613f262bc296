// Linear algebra and vector calculus. Values are model-labelled.
import { lehmer } from "../../lib/numerics/lehmer.ts";
import { deepEqual, equal, ok } from "../support/assert.ts";
import { startServer } from "../support/server.ts";
import { checkTable } from "./table.ts";

const TABLES: [title: string, tool: string, table: string][] = [
  [
    "arithmetic, in each spelling",
    "simplify",
    String.raw`
    [[1,2,3],[4,5,6]]*[[7,8],[9,10],[11,12]] → Matrix([[58, 64], [139, 154]])
    \begin{pmatrix}1&2\\3&5\end{pmatrix}^{-1} → Matrix([[-5, 2], [3, -1]])
    [1 2; 3 4]*[1;1] → Matrix([[3], [7]])
    det([[1 -2],[3 1/2]]) → 13/2
    np.linalg.inv(np.array([[1,2],[3,4]])) → Matrix([[-2, 1], [3/2, -1/2]])
    A=[[1,2],[3,4]]; A^T A → Matrix([[10, 14], [14, 20]])
    A=[[1,2],[3,4]]; A^2 - 5A - 2I → Matrix([[0, 0], [0, 0]]) // as the identity
    A=[[1,2],[3,4]]; B=[[0,1],[1,1]]; A*B - B*A → Matrix([[-1, -1], [0, 1]])
    A*B - B*A → 0 // Letters are numbers
    [[1,2],[3,4]] @ [1,1] → [3, 7]
    [1,2,3] × [4,5,6] · [1,1,0] → 3
    |[3,4]| → 5
    [[1,1],[1,0]]^10 → Matrix([[89, 55], [55, 34]])
    [[3,3],[2,5]]^-1 mod 26 → Matrix([[15, 17], [20, 9]])
    det([[a,b,0],[d,e,f],[0,0,1]]) → a*e - b*d // e as a symbol
    inv([[1,i],[-i,2]]) → Matrix([[2, -I], [I, 1]]) // imaginary unit`,
  ],
  [
    "elimination, with its conditions",
    "simplify",
    String.raw`
    rank([[1,2],[2,a]]) → 2 // a ≠ 4
    rank([[sin(x)^2+cos(x)^2,1],[1,1]]) → 1
    rank([[1,1],[1,1+exp(-200)]]) → 2
    rank([[0.1,0.2],[0.3,0.6]]) → 1
    inv([[cos(t),-sin(t)],[sin(t),cos(t)]]) → Matrix([[cos(t), sin(t)], [-sin(t), cos(t)]])
    rref([[1,4,7],[2,5,8],[3,6,9]]) → Matrix([[1, 0, -1], [0, 1, 2], [0, 0, 0]])
    nullspace([[1,2,0,1],[2,4,1,4]]) → [[-2, 1, 0, 0], [-1, 0, -2, 1]]
    nullspace(eye(2)) → [] // only the zero vector
    columnspace([[1,2,3],[2,4,7]]) → [[1, 2], [3, 7]]
    linsolve([[1,2],[2,4]],[3,6]) → [3 - 2*t, t] // any value of t
    linsolve([[1,2],[2,4]],[3,7]) → [] // contradict
    lstsq([[1,1],[1,2],[1,3]],[1,2,2]) → [2/3, 1/2]
    pinv([[1,2],[2,4]]) → Matrix([[1/25, 2/25], [2/25, 4/25]])
    adjugate([[1,2],[3,4]]) → Matrix([[4, -2], [-3, 1]])
    lu([[0,1],[2,3]]) → (Matrix([[1, 0], [0, 1]]), Matrix([[2, 3], [0, 1]]), Matrix([[0, 1], [1, 0]]))
    qr([[3,0],[4,5]]) → (Matrix([[3/5, -4/5], [4/5, 3/5]]), Matrix([[5, 4], [0, 3]]))
    cholesky([[4,2],[2,3]]) → Matrix([[2, 0], [1, sqrt(2)]])
    gram_schmidt([[1,1,0],[1,0,1]]) → [[1, 1, 0], [1/2, -1/2, 1]]`,
  ],
  [
    "eigenvalues and functions of a matrix",
    "simplify",
    String.raw`
    charpoly([[2,1],[1,3]], x) → x**2 - 5*x + 5
    eigenvals([[cos(t),-sin(t)],[sin(t),cos(t)]]) → [-I*sin(t) + cos(t), I*sin(t) + cos(t)]
    eigenvects([[2,1],[0,2]]) → [(2, 2, [[1, 0]])] // defective
    eigenvects([[a,b],[b,a]]) → [(a - b, 1, [[-1, 1]]), (a + b, 1, [[1, 1]])] // b ≠ 0
    eigenvals([[0,1,0,0,0],[0,0,1,0,0],[0,0,0,1,0],[0,0,0,0,1],[1,1,0,0,0]]) → [-0.764884433600585 - 0.352471546031726*I, -0.764884433600585 + 0.352471546031726*I, 0.181232444469875 - 1.08395410131771*I, 0.181232444469875 + 1.08395410131771*I, 1.16730397826142]
    jordan_form([[3,1],[-1,1]]) → (Matrix([[1, 1], [-1, 0]]), Matrix([[2, 1], [0, 2]]))
    singular_values([[3,0],[4,5]]) → [3*sqrt(5), sqrt(5)]
    exp(t*[[0,1],[-w^2,0]]) → Matrix([[cos(t*w), sin(t*w)/w], [-w*sin(t*w), cos(t*w)]]) // w ≠ 0
    exp(t*[[1,1],[0,1]]) → Matrix([[exp(t), t*exp(t)], [0, exp(t)]])
    [[1,1],[1,1]]^n → Matrix([[2**n/2, 2**n/2], [2**n/2, 2**n/2]]) // n ≥ 1
    limit([[0.9,0.1],[0.5,0.5]]^n, n, oo) → Matrix([[5/6, 1/6], [5/6, 1/6]])
    sqrt([[5,4],[4,5]]) → Matrix([[2, 1], [1, 2]])`,
  ],
  [
    "vectors and fields",
    "simplify",
    String.raw`
    norm([sqrt(-4), 2]) → 2*sqrt(2)
    norm([3,-4], 1) + norm([3,-4], oo) → 11
    project([-6,4],[3,2]) → [-30/13, -20/13]
    angle_between([1,0],[1,1]) → pi/4
    gradient(x^2*y).subs({x:1,y:2}) → [4, 1] // variables to be x, y
    divergence([x*y, y, z], [x,y,z]) → y + 2
    curl([x*y, y*z, z*x], [x,y,z]) → [-y, -z, -x]
    laplacian(1/sqrt(x^2+y^2+z^2)) → 0
    det(jacobian([r*sin(p)*cos(t), r*sin(p)*sin(t), r*cos(p)],[r,p,t])) → r**2*sin(p)
    hessian(x^3*y, [x,y]) → Matrix([[6*x*y, 3*x**2], [3*x**2, 0]])
    directional_derivative(x*y, [3,4], [x,y]).subs({x:1,y:2}) → 2
    wronskian([sin(x),cos(x)],x) → -1
    potential([2x*y, x^2+z, y]) → x**2*y + y*z`,
  ],
  [
    "bad input and limits",
    "simplify",
    String.raw`
    [[1,2],[3]] → !differ in length
    [[1,2],[3,4]] + [[1,2,3],[4,5,6]] → !Cannot add a 2×2 matrix and a 2×3 matrix
    [[1,2,3]]*[[1,2]] → !Cannot multiply a 1×3 matrix by a 1×2 matrix
    [[1,2],[3,4]] + 1 → !eye(2)
    [1,2]*[3,4] → !dot(u, v)
    [[1,2],[3,4]]*B → !B is not defined
    A=[[1,2],[3,4]]; A[1,2] → !Cannot index
    inv([[1,2],[2,4]]) → !singular
    det([[1,2,3],[4,5,6]]) → !square matrix
    diagonalize([[2,1],[0,2]]) → !not diagonalizable
    cholesky([[1,2],[2,1]]) → !not positive definite
    rank([[abs(x),x],[1,1]]) → !could not be confirmed
    normalize([0,0]) → !no direction
    potential([-y, x]) → !not conservative
    curl([x,y,z],[x,y]) → !needs 3 variables
    det(2*eye(50)) → 1125899906842624
    eye(51) → !from 1 to 50
    trace(eye(2)^(2^64 - 1)) → 2
    eye(2)^(2^64) → !below 2^64
    trace(adjugate(eye(12))) → 12
    adjugate(eye(13)) → !up to 12 rows
    rank(gram_schmidt(eye(16))) → 16
    qr(eye(17)) → !Up to 16 vectors`,
  ],
  [
    "equations between matrices",
    "solve",
    `
    [[1,2],[3,4]]*[x,y] = [5,6] → [{x: -4, y: 9/2}]
    [[1,2],[3,4]]*x = [1,3] → !differ in shape`,
  ],
  [
    "any right form is correct, and each corruption is not",
    "check_answer",
    String.raw`
    inv([[1,2],[3,4]]) ; -1/2*[[4,-2],[-3,1]] → correct
    inv([[1,2],[3,4]]) ; [[-2,3/2],[1,-1/2]] → incorrect
    nullspace([[1,2,3]]) ; [[-2,1,0],[1,1,-1]] → correct
    nullspace([[1,2,3]]) ; [[-2,1,0]] → incorrect // dimension 2
    nullspace([[1,2,3]]) ; [[-2,1,0],[4,-2,0]] → incorrect // not independent
    nullspace([[1,2,3]]) ; [[-2,1,0],[1,1,1]] → incorrect // not in the null space
    columnspace([[1,2],[2,4]]) ; [3,6] → correct
    eigenvals([[1,2],[3,4]]) ; 5.372, -0.372 → correct
    eigenvals([[1,2],[2,1]]) ; 3, 1 → incorrect // 1 is not one of
    eigenvals(diag(2,2,5)) ; [2,5,5] → incorrect // too often
    eigenvects([[1,2],[2,1]]) ; [(3,1,[[2,2]]),(-1,1,[[1,-1]])] → correct
    eigenvects([[1,2],[2,1]]) ; [(-1,1,[[2,2]]),(3,1,[[1,-1]])] → incorrect
    eigenvects([[1,2],[2,1]]) ; [1,1],[2,2] → incorrect // not independent
    diagonalize([[1,2],[2,1]]) ; D=[[3,0],[0,-1]], P=[[1,1],[1,-1]] → correct
    diagonalize([[1,2],[2,1]]) ; P=[[1,1],[1,-1]], D=[[-1,0],[0,3]] → incorrect
    diagonalize([[1,2],[2,1]]) ; P=[[0,0],[0,0]], D=[[3,0],[0,-1]] → incorrect // singular
    diagonalize([[1,2],[2,1]]) ; P=[[1,0],[0,1]], D=[[1,2],[2,1]] → incorrect // not diagonal
    charpoly(diag(1,2,3)) ; (1-t)(2-t)(3-t) → correct
    lu([[2,1],[4,5]]) ; L=[[1,0],[2,1]], U=[[2,1],[0,3]] → correct
    lu([[2,1],[4,5]]) ; L=[[1,0],[0,1]], U=[[2,1],[4,5]] → incorrect // upper triangular
    qr([[3,0],[4,5]]) ; ([[-3/5,-4/5],[-4/5,3/5]], [[-5,-4],[0,3]]) → correct
    qr([[3,0],[4,5]]) ; ([[3,-4],[4,3]], [[1,4/5],[0,3/5]]) → incorrect // orthonormal
    linsolve([[1,2],[2,4]],[3,6]) ; [1,1] + s*[2,-1] → correct
    linsolve([[1,2],[2,4]],[3,6]) ; [1,1] → incorrect // misses solutions
    gram_schmidt([[1,1,0],[1,0,1]]) ; [[1,1,0],[1,-1,2]] → correct
    gram_schmidt([[1,1,0],[1,0,1]]) ; [[1,1,0],[1,-1,0]] → incorrect // do not span
    potential([y, x]) ; x*y + 3 → correct
    potential([y, x]) ; x*y + y → incorrect`,
  ],
];

/** The determinant by its definition. */
function byCofactors(rows: number[][]): bigint {
  if (rows.length === 0) return 1n;
  return rows[0].reduce((total, entry, j) => {
    const minor = byCofactors(rows.slice(1).map((row) => row.toSpliced(j, 1)));
    return total + BigInt(j % 2 ? -entry : entry) * minor;
  }, 0n);
}

Deno.test("matrices", async (t) => {
  await using server = await startServer();
  for (const [title, tool, table] of TABLES) {
    await t.step(title, () => checkTable(server, tool, table));
  }
  const simplify = (expression: string, format?: string) =>
    server.call("simplify", { expression, format });

  await t.step("elimination and Berkowitz's method agree with expansion by cofactors", async () => {
    const random = lehmer(7);
    for (let round = 0; round < 30; round++) {
      const size = 2 + round % 5;
      const rows = Array.from(
        { length: size },
        () => Array.from({ length: size }, () => random() % 5 - 2),
      );
      const [a, shifted] = [
        JSON.stringify(rows),
        rows.map((row, i) => row.map((e, j) => (i === j ? 3 : 0) - e)),
      ];
      const { result } = await simplify(`[det(${a}), charpoly(${a}, x).subs(x, 3)]`);
      equal(result, `[${byCofactors(rows)}, ${byCofactors(shifted)}]`, a);
    }
  });

  await t.step("decimal eigenvectors are found for 16 rows and refused for 17", async () => {
    const companion = (size: number) =>
      JSON.stringify(
        Array.from({ length: size }, (_, i) =>
          Array.from({ length: size }, (_, j) => +(i === size - 1 ? j < 2 : j === i + 1))),
      );
    equal((await simplify(`eigenvects(${companion(16)})`)).result.split("(").length, 17);
    await checkTable(server, "simplify", `eigenvects(${companion(17)}) → !up to 16 rows`);
  });

  await t.step(
    "conditions are data, steps are row operations, and LaTeX has the question",
    async () => {
      deepEqual((await simplify("inv([[a,b],[c,d]])")).conditions, ["a*d - b*c != 0"]);
      ok(
        (await simplify("rref([[1,2],[3,4]])", "steps")).formatted.includes(
          "Replace R2 by R2 - 3*R1",
        ),
      );
      ok((await simplify("[[1,2],[3,5]]^-1", "latex")).formatted.includes("1 & 2 \\\\ 3 & 5"));
      ok((await simplify("inv([[1,2],[3,5]])", "mathml")).formatted.includes("<mtable>"));
    },
  );
});
