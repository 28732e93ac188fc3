/* Built from clients/web. Third-party licences: licences.txt */
var M,At,To,V,Ye,Ie,Bt,Oe,Nt,Je,Qe,Po,de=Symbol.for("pv"),Re={},ze=[],Oo=/^m(i|n|o|s|text|space)$/,Ht=Array.isArray,et=ze.slice,te=Object.assign;function ee(e){e&&e.parentNode&&e.remove()}function qt(e,t,n){var o,a,r,i={},s=arguments.length;for(r in t)r=="key"?o=t[r]:r=="ref"&&typeof e!="function"?a=t[r]:i[r]=t[r];return s>2&&(i.children=s>3?et.call(arguments,2):n),le(e,i,o,a,null)}function le(e,t,n,o,a){var r={type:e,props:t,key:n,ref:o,__k:null,__:null,__b:0,__e:null,__c:null,constructor:de,__v:a||++At,__i:-1,__u:0};return!a&&M.vnode&&M.vnode(r),r}function C(e){return e.children}function Ce(e,t){this.props=e,this.context=t,this.__g=0}function ne(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&ne(e.__,e.__i+1)}function Dt(e){(8&e.__g||(e.__g|=8,V.push(e),Ie++))&&Ye==M.debounceRendering||((Ye=M.debounceRendering)||queueMicrotask)(jt)}function jt(){try{for(var e,t,n,o,a,r,i,s=1;V.length;)if(M.__k&&M.__k(),V.length>s&&V.sort(Bt),e=V.shift(),s=V.length,e&&8&e.__g&&(a=e.__P)&&(o=(t=e.__v).__e,r=[],i=[],(n=te({constructor:de},t)).__v=t.__v+1,M.vnode&&M.vnode(n),tt(a,n,t,e.__n,a.namespaceURI,32&t.__u?[o]:null,r,o||ne(t),32&t.__u,i),n.__v=t.__v,n.__.__k[n.__i]=n,Wt(r,n,i),t.__=t.__e=null,n.__e!=o))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(l){return l&&(n.__e=l.__e)})}finally{(Ie=V.length)&&(Ye||queueMicrotask)(jt)}}function Ut(e,t,n,o,a,r,i,s,l,u,d){var f,h,p,m,_,v,x,g=o.__k||ze;for(Ht(t)||(t=[t]),l=Co(n,t,g,l,v=t.length),f=0;f<v;f++)(p=n.__k[f])!=null&&(h=~p.__i&&g[p.__i]||Re,p.__i=f,x=tt(e,p,h,a,r,i,s,l,u,d),m=p.__e,(h.ref!=p.ref||8&h.__u)&&(h.ref&&nt(h.ref,null,p,h),p.ref&&d.push(p.ref,p.__c||m,p)),_=_||m,!(4&p.__u)||p.__v&&l&&l==h.__e&&typeof p.type=="function"?typeof p.type=="function"&&x!==void 0?l=x:m&&(l=m.nextSibling):l=Kt(p,l,e,!h.__v),h.__&&(h.__=h.__e=null),p.__u&=-21);return n.__e=_,l}function Co(e,t,n,o,a){var r,i,s,l,u,d,f,h,p,m=n.length,_=m,v=0,x=0,g=e.__k=Array(a);for(r=0;r<a;r++)(i=t[r])!=null&&typeof i!="boolean"&&typeof i!="function"?(typeof i!="object"||i.constructor===String?i=g[r]=le(null,i):Ht(i)?i=g[r]=le(C,{children:i}):i.constructor===de&&i.__b?i=g[r]=le(i.type,i.props,i.key,i.ref,i.__v):g[r]=i,l=r+v,i.__=e,i.__b=e.__b+1,s=null,~(u=i.__i=$o(i,n,l,_))&&(_--,(s=n[u])&&(s.__u|=2)),s&&s.__v?(i.__u|=16,u==l-1?v--:u==l+1?v++:u!=l&&(u>l?v--:v++,x=1)):(~u||(a>m?v--:a<m&&v++),typeof i.type!="function"&&(i.__u|=4))):g[r]=null;if(x){for(d=[],f=[],r=0;r<a;r++)if((i=g[r])&&16&i.__u){for(v=0,h=d.length;v<h;)d[p=v+h>>1]<i.__i?v=p+1:h=p;d[v]=i.__i,f[r]=v+1}for(v=d.length;r--;)f[r]&&(f[r]==v?v--:g[r].__u|=4)}if(_)for(r=0;r<m;r++)!(s=n[r])||2&s.__u||(s.__e==o&&(o=ne(s)),ot(s,s));return o}function Kt(e,t,n,o){var a,r,i,s,l;if(typeof e.type=="function"){if(e.props.__P)return t;if(a=e.__k)for(r=0;r<a.length;r++)(i=a[r])&&(i.__=e,t=Kt(i,t,n,!1));return t}for(t&&!t.parentNode&&(t=ne(e))&&!t.parentNode&&(t=null),s=e.__e,l=t;l&&l.nodeType==8;)l=l.nextSibling;for(s!=l&&(!o&&n.moveBefore&&s.parentNode?n.moveBefore(s,t):n.insertBefore(s,t||null)),t=s;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function $o(e,t,n,o){var a,r=e.key,i=e.type,s=t[n],l=s&&!(2&s.__u);if(s===null&&r==null||l&&r==s.key&&i==s.type)return n;if(o>(l?1:0)){for(a=n-1;a>=0;a--)if((s=t[a])&&!(2&s.__u)&&r==s.key&&i==s.type)return a;for(a=n+1;a<t.length;a++)if((s=t[a])&&!(2&s.__u)&&r==s.key&&i==s.type)return a}return-1}function Lt(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function Pe(e,t,n,o,a){var r,i;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof o=="string"&&(e.style.cssText=o=""),o)for(t in o)n&&t in n||Lt(e.style,t);if(n)for(t in n)o&&n[t]===o[t]||Lt(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof o=="function"||(i=Qe[t]||(Qe[t]=Io(t)),(e.__a||(e.__a={}))[t]=Je,r=t!=(t=t.replace(Nt,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,i,r):e.removeEventListener(t,i,r));else{if(a=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function Io(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[Oe]==null)t[Oe]=Je++;else if(t[Oe]<this.__a[e])return;return n(M.event?M.event(t):t)}}}function tt(e,t,n,o,a,r,i,s,l,u){var d,f,h,p,m,_,v,x,g,y,w,k,T,b,O,X,P,S,I=t.type;if(t.constructor!==de)return null;128&n.__u&&(l=32&n.__u,d=n.__c.__z)&&(t.__u|=l,f=r=[],d.nodeType==8?s=$e(d,r):r.push(d),s=r[0]||s),(d=M.__b)&&d(t);e:if(typeof I=="function"){h=i.length;try{if(x=t.props,g=(d=I.prototype)&&d.render,y=(d=I.contextType)&&o[d.__c],w=d?y?y.props.value:d.__:o,(p=n.__c)?(t.__c=p,2&p.__g&&(p.__g|=1)):(g?t.__c=p=new I(x,w):(t.__c=p=new Ce(x,w),p.constructor=I,p.render=zo),y&&y.sub(p),p.state||(p.state={}),p.__n=o,p.__g|=8,p.__h=[],p.__k=[]),g&&(p.__s||(p.__s=p.state),I.getDerivedStateFromProps&&(p.__s==p.state&&(p.__s=te({},p.__s)),te(p.__s,I.getDerivedStateFromProps(x,p.__s)))),m=p.props,_=p.state,p.__v=t,n.__c){if(x!==m&&g&&!I.getDerivedStateFromProps&&p.componentWillReceiveProps&&p.componentWillReceiveProps(x,w),t.__v==n.__v&&!(8&p.__g)||!(4&p.__g)&&p.shouldComponentUpdate&&p.shouldComponentUpdate(x,p.__s,w)===!1){t.__v!=n.__v&&(p.props=x,p.state=p.__s,p.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function($){$&&($.__=t)}),ze.push.apply(p.__h,p.__k),p.__k=[],p.__h.length&&i.push(p),s=ne(n);break e}p.componentWillUpdate&&p.componentWillUpdate(x,p.__s,w),g&&p.componentDidUpdate&&p.__h.push(function(){p.componentDidUpdate(m,_,v)})}else g&&!I.getDerivedStateFromProps&&p.componentWillMount&&p.componentWillMount(),g&&p.componentDidMount&&p.__h.push(p.componentDidMount);p.context=w,p.props=x,p.__P=e,p.__g&=-5,k=M.__r,T=g?1:25;do p.__g&=-9,k&&k(t),d=p.render(p.props,p.state=p.__s,p.context);while(8&p.__g&&--T);g&&(ze.push.apply(p.__h,p.__k),p.__k=[]),p.state=p.__s,p.getChildContext&&(o=te({},o,p.getChildContext())),g&&n.__c&&p.getSnapshotBeforeUpdate&&(v=p.getSnapshotBeforeUpdate(m,_)),b=d&&d.type===C&&d.key==null?d.props.children:d,x.__P&&(d=s,a=(e=x.__P).namespaceURI,l=r=null,n.props&&n.props.__P!=e&&(n.__k.some(function($){$&&ot($,$)}),n.__k=null),s=n.__k&&ne(n,0)),s=Ut(e,b,t,n,o,a,r,i,s,l,u),x.__P&&(t.__e=null,s=d),t.__u&=-161,f&&f.some(ee),p.__h.length&&i.push(p),1&p.__g&&(p.__g&=-4)}catch($){if(i.length=h,t.__v=null,l||r)if($&&$.then){if(t.__u|=128|l,r){for(~(P=r.indexOf(s||void 0))||(P=r.length);(S=r[P-1])&&S.nodeType==8;)P--;for(;P<r.length;P++)if(S=r[P])if(r[P]=null,O){if(S==X)break}else{if(S.nodeType!=8)break;S.data.startsWith("$s")&&(X=$e(O=S))}}if(!O){for(;s&&s.nodeType==8&&s.nextSibling;)s=s.nextSibling;O=s}(d=$e(O=t.__c.__z||(t.__c.__z=O)))?(t.__e=O,s=d):t.__e=s,s=s&&s.nextSibling}else r&&r.some(ee);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(L){L&&(L.__=t)}),$&&$.then||Zt(t),(d=n.__c)&&d.__v!=t&&((t.__c=d).__v=t),M.__e($,t,n)}}else s=t.__e=Ro(n.__e,t,n,o,a,r,i,l,u,e);return(d=M.diffed)&&d(t),s}function $e(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function Zt(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(Zt))}function Wt(e,t,n){for(var o=0;o<n.length;)nt(n[o++],n[o++],n[o++]);M.__c&&M.__c(t,e),e.some(function(a){try{e=a.__h,a.__h=[],e.some(function(r){r.call(a)})}catch(r){M.__e(r,a.__v)}})}function Ro(e,t,n,o,a,r,i,s,l,u){var d,f,h,p,m,_,v,x,g=n.props||Re,y=t.props,w=t.type;if(w=="svg"?a="http://www.w3.org/2000/svg":w=="math"?a="http://www.w3.org/1998/Math/MathML":a||(a="http://www.w3.org/1999/xhtml"),r){for(d=0;d<r.length;d++)if((m=r[d])&&(w?m.localName==w:m.nodeType==3)){e=m,r[d]=null;break}}if(!e){if(x=u.ownerDocument||document,!w)return x.createTextNode(y);e=x.createElementNS(a,w,y.is?y:u),s&&(M.__m&&M.__m(t,r),s=!1),r=null}if(w){if(u=w=="template"&&e.content||e,r=w=="textarea"&&y.defaultValue!=null?null:r&&et.call(u.childNodes),!s&&r)for(g={},d=0;d<e.attributes.length;d++)g[(m=e.attributes[d]).name]=m.value;for(d in g)m=g[d],d=="dangerouslySetInnerHTML"?h=m:d=="children"||d in y||d=="value"&&"defaultValue"in y||d=="checked"&&"defaultChecked"in y||Pe(e,d,null,m,a);for(d in y)m=y[d],d=="children"?p=m:d=="dangerouslySetInnerHTML"?f=m:d=="value"?_=m:d=="checked"?v=m:s&&typeof m!="function"||g[d]===m||Pe(e,d,m,g[d],a);f?(s||h&&(f.__html==h.__html||f.__html==e.innerHTML)||(e.innerHTML=f.__html),t.__k=[]):(h&&(e.textContent=""),(w=="foreignObject"||a=="http://www.w3.org/1998/Math/MathML"&&Oo.test(w))&&(a="http://www.w3.org/1999/xhtml"),Ut(u,p,t,n,o,a,r,i,r?r[0]:n.__k&&ne(n,0),s,l),r&&r.some(ee)),s&&w!="textarea"||(d="value",w=="progress"&&_==null?e.removeAttribute(d):_==null||_===e[d]&&(w!="progress"||_)||Pe(e,d,_,g[d],a),d="checked",v!=null&&v!=e[d]&&Pe(e,d,v,g[d],a))}else g===y||s&&e.data==y||(e.data=y);return e}function nt(e,t,n,o){try{typeof e=="function"?t?t.__x=e(t)||1:o&&(o=o.__c||o.__e)&&(t=o.__x)&&(o.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(a){M.__e(a,n)}}function ot(e,t,n){var o,a,r,i;if(M.unmount&&M.unmount(e),!(o=e.ref)||o.current&&o.current!=e.__e||nt(o,null,t,e),o=e.__c){if(o.componentWillUnmount)try{o.componentWillUnmount()}catch(s){M.__e(s,t)}o.__P=o.__n=null}if(o=e.__k)for(i=0;i<o.length;i++)o[i]&&ot(o[i],t,typeof e.type!="function"||n&&!e.props.__P);n||((o=e.__c)&&(o=o.__z)&&(a=$e(o,r=[]))&&(o==e.__e&&r.some(ee),ee(a),ee(o)),ee(e.__e)),e.__e=e.__c=e.__=null}function zo(e,t,n){return this.constructor(e,n)}function Gt(e,t){var n,o,a,r;M.__&&M.__(e,t),t.nodeType==9&&(t=t.documentElement),o=(n=e&&32&e.__u)?null:t.__k,t.__k=le(C,{children:[e]}),a=[],r=[],tt(t,t.__k,o||Re,Re,t.namespaceURI,o?null:t.firstChild?et.call(t.childNodes):null,a,o?o.__e:t.firstChild,n,r),Wt(a,t.__k,r),t.__k.props.children=null}M={__e:function(e,t,n,o){for(var a,r,i;t=t.__;)if((a=t.__c)&&(t=a.__v)&&!(1&a.__g)){a.__g|=4;try{if((i=(r=a.constructor)&&r.getDerivedStateFromError)&&a.setState(r.getDerivedStateFromError(e)),a.componentDidCatch&&(a.componentDidCatch(e,o||{}),i=1),i&&8&a.__g)return void(a.__g|=2)}catch(s){e=s}}throw Ie=0,e}},At=0,To=function(e){return e!=null&&e.constructor===de},Ce.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=te({},this.state)),typeof e=="function"&&(e=e(te({},n),this.props)),e&&(te(n,e),this.__v&&(t&&this.__k.push(t),Dt(this)))},Ce.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),Dt(this))},Ce.prototype.render=C,V=[],Ie=0,Bt=function(e,t){return e.__v.__b-t.__v.__b},Oe=Symbol(),Nt=/(PointerCapture)$|Capture$/i,Je=0,Qe={},Po=0;var nn,F,Xt,rt=Object.is,Fe=0,on=[],De=[],R=M,Vt=R.__r,Yt=R.diffed,Qt=R.__c,Jt=R.unmount;function ue(e){var t=nn++;R.__h&&R.__h(F,t,Fe||e),Fe=0;var n=F.__H||(F.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function q(e){return Fe=1,Fo(cn,e)}function Fo(e,t,n){var o,a=ue(2);return a.t=e,a.__c||(a.__=[n?n(t):cn(void 0,t),function(r){var i=(a.__N||a.__)[0],s=a.t(i,r);rt(i,s)||(a.__N=[s,a.__[1]],a.__c.setState({}))}],a.__c=F,F.__f||(F.__f=!0,F.shouldComponentUpdate=(o=F.shouldComponentUpdate,function(r,i,s){var l=this.__H;if(!l)return!0;var u=!1,d=this.props!=r;if(l.__.some(function(h){h.__N&&(u=!0,rt(h.__[0],h.__N[0])||(d=!0))}),o){var f=o.call(this,r,i,s);return u?f||d:f}return!u||d}))),a.__}function rn(e,t){var n=ue(3);!R.__s&&it(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,F.__H.__h.push(n))}function j(e,t){var n=ue(4);!R.__s&&it(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,F.__h.push(n))}function z(e){return Fe=5,fe(function(){return{current:e}},[])}function fe(e,t){var n=ue(7);return it(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function an(){for(var e=ue(11),t=F.__v;!e.__;){var n=t.__c||t,o=n.__m||!t.__&&(n.__m=["P0",0]);o&&(e.__=o[0]+"-"+o[1]++),t=t.__}return e.__}function sn(e){for(var t,n=[],o=function(){try{pe(t)}catch(a){e?R.__e(a,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw a},n.push(t))}};t=De.shift();)o();De=n}function Do(){var e;do for(sn(1);e=on.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(pe),t.__h.some(at),t.__h=[]}catch(n){t.__h=[],R.__e(n,e.__v)}}while(De.length)}R.__k=sn,R.__r=function(e){Vt&&Vt(e);var t=e.__c,n=t.__H;n&&(F==t?t.__h=[]:(n.__h.some(pe),n.__h.some(at)),n.__h=[],n.__.some(function(o){o.__N&&(o.__=o.__N),o.u=o.__N=void 0})),F=t,nn=0},R.diffed=function(e){Yt&&Yt(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&tn(on.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),F=null},R.__c=function(e,t){t.some(function(n){try{n.__h.some(pe),n.__h=n.__h.filter(function(o){return!o.__||at(o)})}catch(o){n.__h=[function(){throw o}]}}),Qt&&Qt(e,t)},R.unmount=function(e){Jt&&Jt(e);var t,n,o=e.__c;o&&o.__H&&(o.__H.__.some(function(a){try{if(a.__P&&a.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}a.__P=n,tn(De.push(a))}else pe(a)}catch(r){t=r}}),o.__H=void 0,t&&R.__e(t,o.__v))};var en=typeof requestAnimationFrame=="function";function Lo(e){var t=function(){clearTimeout(n),en&&cancelAnimationFrame(o),setTimeout(e)},n=setTimeout(t,35),o=en&&requestAnimationFrame(t)}function tn(e){e!=1&&Xt==R.requestAnimationFrame||((Xt=R.requestAnimationFrame)||Lo)(Do)}function pe(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function at(e){e.__c=e.__()}function it(e,t){return!e||e.length!=t.length||t.some(function(n,o){return!rt(n,e[o])})}function cn(e,t){return typeof t=="function"?t(e):t}import{MatchStatus as ia}from"./turnhall.js";import{ItemKind as Ao,ZoneKind as Bo}from"./turnhall.js";var he=e=>e.flatMap((t,n)=>n%2?[[e[n-1],t]]:[]),ln=e=>t=>t.kind===Ao.PIECE&&t.owner===e&&t.count!==0;function dn(e,t){return e?.zones.find(({kind:n,places:o})=>{let a=new Map(o.map(({id:l,items:u})=>[l,u.filter(ln(t)).length])),r=new Set(o.flatMap(l=>l.items.map(({id:u})=>u))),i=n===Bo.SPIKES,s=({ids:l,anyOrder:u})=>{let d=l.filter(f=>a.has(f));return l.some(f=>r.has(f))||d.length%2||u&&d.length>0?!1:he(d).every(([f],h,p)=>a.get(f)?a.get(f)===1:(i=!0,p.slice(0,h).some(([,m])=>m===f)))};return e.taps.every(s)&&i})}function pn(e,t,n){if(t.length===0)return e;let o=e.zones.map(a=>{let r=a.places.map(i=>({...i}));for(let i of t){let[s,l]=i.map(d=>r.find(f=>f.id===d)),u=s?.items.filter(ln(n)).at(-1);s&&l&&u&&No(u,s,l)}return{...a,places:r}});return{...e,zones:o}}function No(e,t,n){let o=(i,s)=>{let l=(i.count??1)+s;return l>0?[{...i,count:l,label:`${i.label}, now ${l}`}]:[]};t.items=t.items.flatMap(i=>i===e?o(i,-1):i);let a=["kind","owner","glyph","picture","colour","caption"],r=n.items.find(i=>i.count&&a.every(s=>i[s]===e[s]));if(r)n.items=n.items.flatMap(i=>i===r?o(i,1):i);else if(e.count===void 0)n.items=[...n.items,e];else{let i=`${n.id}/moved/${n.items.length}`;n.items=[...n.items,{...e,id:i,count:1,label:"moved piece"}]}}var Le={duration:260,easing:"cubic-bezier(.3, 0, .2, 1)"},st=e=>/\/\d+$/.test(e),Ho=[(e,t)=>e.id===t.id&&!st(e.id),(e,t)=>e.id===t.id&&e.look===t.look,(e,t)=>e.look===t.look&&st(e.id)&&st(t.id),(e,t)=>e.id===t.id,(e,t)=>e.faceDown&&t.face.matches(".card")];function un(e,t){let n=lt(e);t(),n()}function lt(e){if(matchMedia("(prefers-reduced-motion: reduce)").matches)return()=>{};let t=new Set(fn(e));return()=>qo(t,e)}function qo(e,t){let n=new Set(fn(t));for(let o of Ho)for(let a of n){let[r]=[...e].filter(i=>o(i,a)).sort((i,s)=>ct(i,a)-ct(s,a));r&&(e.delete(r),n.delete(a),jo(r,a))}for(let{face:o}of n)Uo(o)}function fn(e){let t=e.host.getBoundingClientRect();return[...e.querySelectorAll(".piece, .card, .die")].map(n=>{let{x:o,y:a}=n.parentElement.getBoundingClientRect(),{item:r="",look:i=""}=n.dataset;return{face:n,id:r,look:i,faceDown:n.matches(".down"),x:o-t.x,y:a-t.y}})}var ct=(e,t)=>Math.hypot(e.x-t.x,e.y-t.y);function jo(e,t){if(ct(e,t)>2){let n=[`${e.x-t.x}px ${e.y-t.y}px`,"0 0"];t.face.animate({translate:n,zIndex:[5,5]},Le)}e.look!==t.look&&t.face.animate({scale:["0 1","1 1"]},Le)}function Uo(e){let t=e.closest(".holes .spread")?.parentElement;if(t){let n=e.getBoundingClientRect().y-t.getBoundingClientRect().y;e.animate({translate:[`0 ${-n}px`,"0 0"]},{...Le,easing:"ease-in"})}else e.animate({opacity:[0,1],scale:[1.3,1]},{...Le,duration:180})}function hn({scene:e,seat:t},n,o){let a=fe(()=>dn(e,t),[e,t]),r=p=>a?.places.find(m=>m.id===p),i=p=>p.flat().filter(r),s=i(n),[l,u]=q();l&&l.scene!==e&&u(void 0);let d=l&&l.scene===e&&s.length===0?l.steps:he(s),f=z({scene:e,made:d}),h=f.current.scene===e&&f.current.made.length!==d.length;return f.current={scene:e,made:d},j(h&&o instanceof ShadowRoot?lt(o):()=>{}),{known:a!==void 0,made:d,lifted:s.length%2?s.at(-1):void 0,of:p=>he(p.filter(r)),steady:p=>p.slice(Math.max(0,p.findIndex(r))),keep:p=>u({scene:e,steps:he(i(p))}),inWords:p=>n.map(([m=""],_)=>{let v=r(m)&&i(n.slice(0,_)).length%2===0;return(_===0?"":v?", then ":" \u2192 ")+(r(m)?.label??p.get(m)??"")})}}var Ko=e=>e.charAt(0).toUpperCase()+e.slice(1),mn=(e,t)=>`${e} ${t}${e===1?"":"s"}`,U=e=>Ko(e.replaceAll("_"," "));function gn(e){let t=[...e].sort((n,o)=>o.length-n.length).map(n=>n.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"));return new RegExp(`(${t.join("|")})`,"g")}var Zo=Symbol.for("pv"),Wo=0;function c(e,t,n,o,a,r){t||(t={});var i,s,l=t;if("ref"in l&&typeof e!="function")for(s in l={},t)s=="ref"?i=t[s]:l[s]=t[s];var u={type:e,props:l,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Zo,__v:--Wo,__i:-1,__u:0};return(a||r)&&(u.__source=a,u.__self=r),M.vnode&&M.vnode(u),u}var dt=120,Go=3,Xo=24,_n=!1;function Vo(e){_n=e.currentTarget.open}function vn(e){let{match:t,moves:n,taps:o,hint:a,disabled:r,chosen:i,children:s}=e,[l,u]=q(""),d=new Set(o.filter(b=>b.ids.length>0).map(b=>b.notation)),f=new Map(o.filter(b=>b.label).map(b=>[b.notation,b.label])),h=n.filter(({notation:b})=>!d.has(b)).map(({notation:b})=>({notation:b,label:f.get(b)??""})),p=l.trim().toLowerCase(),m=h.filter(b=>`${b.notation}
${b.label}`.toLowerCase().includes(p)),{seat:_=-1}=t,v=!r&&(t.toMove.includes(_)||t.mayMove.includes(_)),x=v&&t.legalMovesPartial&&t.forms.length===0,g=z(!0);g.current&&=t.forms.length===0&&!t.timerDeadline&&t.mayMove.length===0;let y=g.current&&!t.scene||x||l!==""&&!g.current||h.length>Xo;async function w(b){await e.send(b)&&u(O=>O===l?"":O)}function k(b){b.preventDefault(),w(l)}let T=c("form",{class:"joined",onSubmit:k,children:[c("label",{class:"field",children:["Type a move",c("input",{required:!0,value:l,placeholder:n[0]?.notation,autocomplete:"off",autocapitalize:"none",spellcheck:!1,onInput:b=>u(b.currentTarget.value)})]}),c("button",{type:"submit",class:"primary","aria-disabled":!v,children:"Play"})]});return c("div",{class:`controls ${t.scene?"":"panel"}`,children:[t.scene&&c(Yo,{...e,hasButtons:h.length>0}),y&&T,s,m.length>0&&i.length===0&&c(bn,{name:"Legal moves",moves:m,hint:a,send:w}),m.length>dt&&c("small",{children:["Type to find ",mn(m.length-dt,"more move"),"."]}),x&&c("small",{children:"There are more legal moves than can be listed. You may type any of them."}),!y&&g.current&&c("details",{open:_n,onToggle:Vo,children:[c("summary",{children:"Type instead"}),T]})]})}function Yo(e){let{chosen:t,starts:n,narrowed:o,hint:a,send:r,cancel:i,hasButtons:s}=e,{complete:l,goesOn:u,next:d}=o,f="";return l.length>0&&u?f="Tap on, or play this now.":l.length>0?f=l.length>1?"Which move?":"Tap again to play.":t.length>0?f=`Chosen: ${t.join("")}`:n.length>0?f=`Start with ${Qo(n)}.`:d.size>0&&!s&&(f="Tap to make your move."),c("div",{class:"prompt",children:[c("p",{"aria-live":"polite",children:f}),l.length>0&&c(bn,{name:"Which move?",moves:l,hint:a,send:r,asked:!0}),t.length>0&&c("button",{type:"button",class:"quiet",onClick:i,children:"Cancel"})]})}var Qo=e=>e.length<=Go&&e.every(Boolean)?e.join(" or "):"one that is marked";function bn({name:e,moves:t,hint:n,send:o,asked:a}){return c("ul",{class:`row moves ${a?"asked":""}`,"aria-label":e,children:t.slice(0,dt).map(({notation:r,label:i})=>c("li",{children:c("button",{type:"button",class:`${a?"primary":""} ${r===n?"hinted":""}`,"data-move":r,onClick:()=>o(r),children:i||r})},r))})}import{OptionType as Sn}from"./turnhall.js";import{OptionType as ae}from"./turnhall.js";function yn(e,t){return xn(e,t,[]).map(n=>t[n])}function xn(e,t,n){let o=new Set([...n,...t.keys()]);return(e.startsWith("[")?JSON.parse(e):[]).flatMap(r=>{let i=[...o].find(s=>t[s]===r);return i!==void 0&&o.delete(i)?i:[]})}function pt(e,{minValue:t,maxValue:n}){return t===n?`${e} of ${n} chosen`:`${e} chosen; pick ${t===0?"up":t} to ${n}`}function wn({option:e,value:t,onChange:n}){let{choices:o,maxValue:a}=e,r=z([]),i=xn(t,o,r.current),s=a!==1&&i.length>=a;function l(u){if(i.includes(u))r.current=i.filter(d=>d!==u);else{if(s)return;r.current=a===1?[u]:[...i,u]}n(JSON.stringify(r.current.map(d=>o[d])))}return c("fieldset",{class:"field wide pick","aria-label":U(e.name),children:[c("p",{children:[U(e.name)," ",c("small",{"aria-live":"polite",children:pt(i.length,e)})]}),c("div",{class:"row","data-repeatable":!0,children:o.map((u,d)=>c("button",{type:"button","aria-pressed":i.includes(d),"aria-disabled":s&&!i.includes(d),onClick:()=>l(d),children:e.labels[d]||u}))}),c("small",{children:e.help})]})}function ie(e,t){let n=Object.hasOwn(t,e.name)?t[e.name]:void 0;return e.type===ae.PICK?JSON.stringify(yn(n??e.defaultValue,e.choices)):n===void 0?e.defaultValue:e.type===ae.CHOICE&&!e.choices.includes(n)?"":n}function kn({options:e,entered:t,onChange:n}){return e.length===0?null:c("div",{class:"option-fields",children:e.map(o=>c(Jo,{option:o,value:ie(o,t),onChange:a=>n({...t,[o.name]:a})},o.name))})}function Jo(e){let{option:t,value:n,onChange:o}=e,a=U(t.name);switch(t.type){case ae.PICK:return c(wn,{...e});case ae.NUMBER:return c(er,{...e});case ae.FLAG:return c(tr,{label:a,help:t.help,checked:n==="true",onChange:r=>o(String(r))});case ae.CHOICE:return c("label",{class:"field",children:[a,c("select",{value:n,required:!t.choices.includes(""),onChange:r=>o(r.currentTarget.value),children:[!t.choices.includes(n)&&c("option",{value:"",children:"Choose again"}),t.choices.map(r=>c("option",{value:r,children:r},r))]}),c("small",{children:t.help})]});default:return c("label",{class:"field wide",children:[a,c("input",{value:n,autocomplete:"off",spellcheck:!1,onInput:r=>o(r.currentTarget.value)}),c("small",{children:t.help})]})}}function er({option:e,value:t,onChange:n}){let{minValue:o,maxValue:a}=e,[r,i]=[an(),U(e.name)],s=(l,u,d)=>{let f=String(Math.min(a,Math.max(o,Math.round(Number(t))+d)));return c("button",{type:"button",tabIndex:-1,"data-repeatable":!0,"aria-label":`${u} ${i}`,"aria-disabled":f===t,onClick:()=>n(f),children:l})};return c("div",{class:"field",children:[c("label",{for:r,children:i}),c("div",{class:"stepper",children:[s("\u2212","Lower",-1),c("input",{id:r,type:"number",required:!0,min:o,max:a,value:t,"aria-describedby":`${r}-help`,onInput:l=>n(l.currentTarget.value)}),s("+","Raise",1)]}),c("small",{id:`${r}-help`,children:e.help})]})}function tr({label:e,help:t,checked:n,onChange:o}){return c("label",{class:"check wide",children:[c("input",{type:"checkbox",checked:n,onChange:a=>o(a.currentTarget.checked)}),e,c("small",{children:t})]})}var me=({fields:e})=>e.length===1&&e[0]?.type===Sn.TEXT,Y=(e,t)=>JSON.parse(ie(e,t));function Mn(e,t,n,o,a){let[r,i]=q(new Map),[s,l]=q(),u=k=>r.get(k.name)??{},d=(k,T)=>i(b=>new Map(b).set(k.name,T(b.get(k.name)??{})));j(()=>{if(!a?.form)return;let{name:k,values:T}=a.form;i(b=>new Map(b).set(k,T)),l(k)},[a]);let f=({type:k,choices:T})=>k===Sn.PICK&&T.length>0&&T.every(b=>n.has(b)),h=k=>f(k)&&o.some(T=>T.ids.some(b=>k.choices.includes(b))),p=e.filter(k=>!me(k)),[m,..._]=p,v=m&&_.length===0&&(!t||m.fields.length<=1)&&!m.fields.some(h),x=v?m:p.find(k=>k.name===s),g=x?u(x):{},y=x?.fields.filter(f)??[];function w(k){let T=k.find(P=>y.some(S=>S.choices.includes(P)));if(!x||T===void 0)return!1;let b=y.filter(P=>P.choices.includes(T)),O=b.find(P=>Y(P,g).includes(T))??b.find(P=>Y(P,g).length<P.maxValue)??b[0],X=JSON.stringify(nr(O,Y(O,g),T));return d(x,P=>({...P,[O.name]:X})),!0}return{open:x,closable:!v,setOpen:k=>l(k?.name),of:u,revise:d,tapped:y,pickable:y.flatMap(k=>{let T=Y(k,g);return k.maxValue>1&&T.length>=k.maxValue?T:k.choices}),picked:y.flatMap(k=>Y(k,g)),pick:w}}function nr({choices:e,maxValue:t},n,o){let a=r=>r.filter(i=>i===o).length;return a(n)<a(e)&&n.length<t?[...n,o]:t===1&&!n.includes(o)?[o]:n.filter(r=>r!==o)}import{form as or,OptionType as rr}from"./turnhall.js";var ar=1e3;function En({forms:e,drafts:t,play:n}){let o=z(!1),{open:a}=t,r=e.filter(l=>!me(l)&&l!==a);async function i(l){if(o.current)return;let u=l.fields.map(m=>[m.name,ie(m,t.of(l))]),[d="",f=""]=u[0]??[],h=me(l);if(h&&!f.trim())return;h&&t.revise(l,()=>({[d]:""})),o.current=!0;let p=await n(or(l.name,Object.fromEntries(u)));o.current=!1,p&&!h&&(t.revise(l,()=>({})),t.setOpen(void 0)),!p&&h&&t.revise(l,m=>({[d]:m[d]?`${f} ${m[d]}`:f}))}let s=l=>({form:l,drafts:t,onSubmit:u=>{u.preventDefault(),i(l)}});return c(C,{children:[e.filter(me).map(l=>c(ir,{...s(l)},l.name)),a&&c(sr,{...s(a)},a.name),r.length>0&&c("div",{class:"row moves",children:r.map(l=>c("button",{type:"button",onClick:()=>t.setOpen(l),children:[U(l.name),"\u2026"]},l.name))})]})}function ir({form:e,drafts:t,onSubmit:n}){let[o]=e.fields;if(!o)return null;let a=U(e.name);return c("form",{class:"joined","aria-label":a,onSubmit:n,children:[c("input",{"aria-label":a,placeholder:e.help||o.help,value:ie(o,t.of(e)),maxLength:ar,autocomplete:"off",enterkeyhint:"send",onInput:({currentTarget:{value:r}})=>t.revise(e,()=>({[o.name]:r}))}),c("button",{type:"submit",onMouseDown:r=>r.preventDefault(),children:a})]})}function sr({form:e,drafts:t,onSubmit:n}){let[o,a]=[U(e.name),t.of(e)],r=e.fields.some(s=>s.type===rr.PICK&&Y(s,a).length<s.minValue),i=e.help&&e.fields.length===1&&t.tapped.length===1;return c("form",{class:"move-form","aria-label":o,onSubmit:n,children:[e.help&&!i&&c("small",{children:e.help}),c(kn,{options:e.fields.filter(s=>!t.tapped.includes(s)),entered:a,onChange:s=>t.revise(e,()=>s)}),c("div",{class:"row",children:[t.tapped.map(s=>c("p",{class:"field","aria-live":"polite",children:[i?e.help:`Tap the ${s.name.replaceAll("_"," ")}.`,c("small",{children:pt(Y(s,a).length,s)})]},s.name)),c("button",{type:"submit",class:"primary","aria-disabled":r,children:o}),t.closable&&c("button",{type:"button",class:"quiet",onClick:()=>t.setOpen(void 0),children:"Cancel"})]})]})}import{OptionType as Pn}from"./turnhall.js";var Tn=String.raw`"(?:[^"\\]|\\.)*"`,cr=new RegExp(String.raw`([^\s=]+)=(${Tn}|\[(?:${Tn}|[^\]"])*\]|\S*)`,"g");function lr(e,t){let n=t.find(({name:r})=>r===e.split(" ")[0]),o=new Map([...e.matchAll(cr)].map(([,r,i])=>[r,i])),a=n?.fields.map(r=>({field:r,values:dr(o.get(r.name)??"",r)}));return{form:n,fields:a??[]}}function dr(e,{type:t}){if(!/^["[]/.test(e))return(t===Pn.PICK?e.split(","):[e]).filter(Boolean);try{return[JSON.parse(e)].flat().map(String)}catch{return[]}}var On=(e,t)=>lr(e,t).fields.flatMap(({field:n,values:o})=>n.type===Pn.PICK?o:[]);var ft="[data-stop]",pr={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},ut=e=>[...e?.querySelectorAll(ft)??[]];function $n(e){for(let t of e.querySelectorAll(".zone")){let n=ut(t),o=n.find(i=>i.hasAttribute("data-target")),r=n.find(i=>i.hasAttribute("data-visited"))??o??(t.matches(".board")?n[0]:void 0);for(let i of n){let s=i===r?"0":"-1";i.getAttribute("tabindex")!==s&&i.setAttribute("tabindex",s)}}}function In(e){let t=e.target.closest(ft),n=pr[e.key],o=ut(t?.closest(n?".zone":".table"));if(!t||!(n||e.key==="PageDown"||e.key==="PageUp"))return;e.preventDefault(),e.key==="PageUp"&&o.reverse();let a=o.indexOf(t),r=[...o.slice(a+1),...o.slice(0,a)],i=n?ur(t,r,n):r.find(s=>s.hasAttribute("data-target"));if(i){for(let s of ut(i.closest(".zone")))s.toggleAttribute("data-visited",s===i),s.tabIndex=s===i?0:-1;i.focus()}}function ur(e,t,[n,o]){let a=Cn(e);return t.flatMap(i=>{let s=Cn(i),[l,u]=[s.x-a.x,s.y-a.y],[d,f]=[l*n+u*o,Math.abs(l*o+u*n)];return d>2?[{stop:i,cost:d+2.5*f}]:[]}).sort((i,s)=>i.cost-s.cost)[0]?.stop}function Cn(e){let{x:t,y:n,width:o,height:a}=e.getBoundingClientRect();return{x:t+o/2,y:n+a/2}}function Ae(e){let t=a=>e.querySelector(a),n=e.activeElement;if(!n?.matches(":focus-visible"))return()=>{};let o=t(".asked");return()=>{!o&&!t("[data-target]")&&t(".asked")?t(".asked button")?.focus():(!n.isConnected||n.matches(".frame"))&&((n.matches("input")?t(".controls input"):null)??t(`${ft}[data-target]`)??t(".controls button")??t(".frame"))?.focus({preventScroll:!0})}}import{ItemKind as Rn}from"./turnhall.js";function oe({scene:e,marks:t},n,o=[]){let a=[n,...o.map(i=>i.id)],r=i=>a.some(i)?"":void 0;return{"data-id":n,"data-target":r(i=>t.targets.has(i)),"data-start":r(i=>t.starts.has(i)),"data-chosen":r(i=>t.chosen.has(i)),"data-hint":r(i=>t.hinted.includes(i)),"data-last":r(i=>e.lastMove.includes(i)),"data-winning":r(i=>e.winning.includes(i))}}function re(e,t,n,o=[]){let a=oe(e,t,o),r=s=>a[s]!==void 0,i=[r("data-target")&&"can be chosen",r("data-hint")&&"hint",r("data-last")&&"last move",r("data-winning")&&"winning"];return{...a,"data-stop":"",role:"button","aria-label":[n,...i].filter(Boolean).join(", "),"aria-disabled":!(r("data-target")||r("data-start")||r("data-chosen"))||void 0,"aria-pressed":r("data-chosen")||void 0}}var ge=e=>e.kind!==Rn.UNSPECIFIED&&e.kind in Rn,ht=({label:e,items:t})=>[e,...t.filter(ge).map(n=>n.label)].join(", ");function zn(e){let t=new Map;for(let n of e?.zones??[]){for(let{id:o,label:a}of[n,...n.links,...n.items])t.set(o,a);for(let o of n.places)for(let{id:a}of[o,...o.items])t.set(a,ht(o))}return t}import{ItemKind as Gn,ZoneKind as H}from"./turnhall.js";import{ZoneKind as fr}from"./turnhall.js";var hr=Math.sqrt(3)/2,mr=2/Math.sqrt(3);function Q(e,{x:t,y:n,width:o,height:a}){return e.kind!==fr.HEXES?{x:t,y:n,width:o,height:a}:{x:t,y:n*hr,width:o,height:a*mr}}var D=({x:e,y:t,width:n,height:o})=>({x:e+n/2,y:t+o/2});function Fn(e){if(e.length===0)return{x:0,y:0,width:1,height:1};let[t,n]=[Math.min(...e.map(r=>r.x)),Math.min(...e.map(r=>r.y))],o=Math.max(...e.map(r=>r.x+r.width)),a=Math.max(...e.map(r=>r.y+r.height));return{x:t,y:n,width:o-t,height:a-n}}var G=({x:e,y:t,width:n,height:o},a)=>({x:e-a,y:t-a,width:n+2*a,height:o+2*a}),mt=(e,t)=>({left:`${(e.x-t.x)/t.width*100}%`,top:`${(e.y-t.y)/t.height*100}%`,width:`${e.width/t.width*100}%`,height:`${e.height/t.height*100}%`});function Dn(e){let t=[...e].sort((r,i)=>r.x-i.x||r.y-i.y),[n,o]=[t[0],t.at(-1)];if(!n||!o||e.length<3)return;let a=({x:r,y:i})=>Math.abs((r-n.x)*(o.y-n.y)-(i-n.y)*(o.x-n.x));return e.every(r=>a(r)<.01)?[n,o]:void 0}var gt=e=>`M${e.map(({x:t,y:n})=>`${t} ${n}`).join("L")}`;function Ln({points:e}){let[t,n]=e.slice(-2);return t&&n?c(An,{kind:"hinted",line:gt(e),from:t,to:n}):null}function _t({kind:e,steps:t,field:n}){let o=t.map(([a,r],i)=>{if(!a||!r)return null;let[s,l]=[r.x-a.x,r.y-a.y],[u,d]=[a.x+s/2,a.y+l/2],f=D(n),p=(Math.sign(s*(f.y-d)-l*(f.x-u))||1)*(.9+1.5*i)/(Math.hypot(s,l)||1),m={x:u-l*p,y:d+s*p},_=`M${a.x} ${a.y}Q${m.x} ${m.y} ${r.x} ${r.y}`;return c(An,{kind:e,line:_,from:m,to:r})});return c(C,{children:o})}function An({kind:e,line:t,from:n,to:o}){let a=Math.atan2(o.y-n.y,o.x-n.x)*180/Math.PI,r=c(C,{children:[c("path",{d:t}),c("path",{d:"M-.2-.2L.06 0-.2.2z",transform:`translate(${o.x} ${o.y}) rotate(${a})`})]});return c("g",{class:`arrow ${e}`,children:[c("g",{class:"casing",children:r}),r]})}var Bn=["#3d9be9","#f2a51a","#22b88a","#e8608f","#9b7bf0","#e2593b","#a9c93a","#4fd0dd"],gr="#e9dcc0",vt=["M0-42a42 42 0 1 0 0 84 42 42 0 0 0 0-84z","M-6-44q6-6 12 0L44-6q6 6 0 12L6 44q-6 6-12 0L-44 6q-6-6 0-12z","M-6-43q6-9 12 0L45 25q5 11-7 11h-76q-12 0-7-11z","M-28-37h56q9 0 9 9v56q0 9-9 9h-56q-9 0-9-9v-56q0-9 9-9z","M0-46L14-19 45-14 23 9 28 40 0 26-28 40-23 9-45-14-14-19z","M-16-42h32v26h26v32H16v26h-32V16h-26v-32h26z","M-6 43q6 9 12 0L45-25q5-11-7-11h-76q-12 0-7 11z","M-23-39h46L45 0 23 39h-46L-45 0z"],Be=vt[0],_r=4.5;function Nn({colours:e}){let[t,n,o]=e,a=t&&n&&!o&&vr(t,n)>=_r,r=i=>e[i]??Bn[i%Bn.length];return{colour:(i,s)=>s||(i===void 0?gr:r(i)),shape:i=>i===void 0||a?void 0:vt[i%vt.length]}}var _e=e=>bt(e)<.18,Ne=e=>({"--colour":e,"--on-colour":_e(e)?"#fff6e4":"#231f2e"});function vr(e,t){let[n,o]=[bt(e)+.05,bt(t)+.05];return Math.max(n/o,o/n)}function bt(e){let t=n=>(Number.parseInt(e.slice(n,n+2),16)/255)**2.2;return .2126*t(1)+.7152*t(3)+.0722*t(5)}import{ItemKind as xt,ZoneKind as Un}from"./turnhall.js";import{ItemKind as K}from"./turnhall.js";var B=(e,t,n)=>`M${e-n} ${t}a${n} ${n} 0 1 0 ${2*n} 0a${n} ${n} 0 1 0 ${-2*n} 0z`,ve="M22 89v-5q0-7 8-7h40q8 0 8 7v5z",br={shapes:["M46.5 7h7v7h7v7h-7v12h-7V21h-7v-7h7z","M50 28c7 0 10 6 9 13l-9 20-9-20c-1-7 2-13 9-13z","M31 77c0-11-17-16-17-29 0-9 7-14 15-14 10 0 17 8 21 19 4-11 11-19 21-19 8 0 15 5 15 14 0 13-17 18-17 29z",ve],lines:"M50 55v12M34 69q16-4 32 0"},yr={shapes:["M30 77L14 32l18 22-1-33 13 30 6-35 6 35 13-30-1 33 18-22-16 45z",B(13,29,5)+B(30,18,5)+B(50,13,5)+B(70,18,5)+B(87,29,5),ve],lines:"M33 68q17-5 34 0"},xr={shapes:["M30 77l4-37h32l4 37z","M26 16h11v8h7.5v-8h11v8H63v-8h11v18l-8 8H34l-8-8z",ve],lines:"M33 34h34M36 69h28"},wr={shapes:["M33 77q6-5 7-13h20q1 8 7 13z","M50 19c11 9 20 19 20 30 0 7-4 12-9 15H39c-5-3-9-8-9-15 0-11 9-21 20-30z",B(50,15,5.5),"M37 61h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0-7z",ve],lines:"M50 35v17M42 43h16"},kr={shapes:["M31 77c0-13 14-17 17-30-5 4-11 4-15 7-3 3-5 7-10 5-5-1-10-5-8-11 4-8 9-13 12-20 2-4 5-6 8-7l1-11 10 9c23 1 33 24 29 58z",ve],lines:"M35 32l-1.5 2.5M21 50l1-1M54 28c11 7 14 22 13 41"},Sr={shapes:["M33 78c7-7 10-16 10-27h14c0 11 3 20 10 27z",B(50,32,12.5),"M38 44h24a4 4 0 0 1 0 8H38a4 4 0 0 1 0-8z","M26 89v-5q0-7 8-7h32q8 0 8 7v5z"],lines:""},Hn=new Map([..."\u2654\u2655\u2656\u2657\u2658\u2659\u265A\u265B\u265C\u265D\u265E\u265F"].map((e,t)=>[e,[br,yr,xr,wr,kr,Sr][t%6]])),Mr="M27 27l46 46M73 27L27 73",Er=B(50,50,26),qn=new Map([["\u2715",Mr],["\u25EF",Er]]),jn=new Map([["\u2660","M50 4C38 24 9 38 9 59c0 20 26 26 37 9-1 13-5 21-12 27h32c-7-6-11-14-12-27 11 17 37 11 37-9C91 38 62 24 50 4z"],["\u2665","M50 94C38 74 6 56 6 32 6 6 42 1 50 28 58 1 94 6 94 32c0 24-32 42-44 62z"],["\u2666","M50 3Q66 30 87 50 66 70 50 97 34 70 13 50 34 30 50 3z"],["\u2663",`${B(50,26,21)}${B(26,59,21)}${B(74,59,21)}M42 42l4 24q0 20-12 29h32q-12-9-12-29l4-24z`],["\u2605","M50 4l14 30 33 4-24 23 6 33-29-16-29 16 6-33L3 38l33-4z"],["\u{1F451}","M14 68L4 24l27 20L50 10l19 34 27-20-10 44zM14 75h72v11H14z"]]),yt=e=>e.replace(/\ufe0e|\ufe0f/g,"");var Tr="#c22a26",Pr="#231f2e",Or=["","4","26","246","0268","02468","023568"],He=e=>e.kind===K.CARD&&!e.glyph&&!e.picture&&!e.caption;function ye({item:e,drawing:t,copy:n}){let{kind:o,owner:a,glyph:r,picture:i,caption:s,colour:l,count:u}=e,[d,f]=Dr[o]??[];if(!f)return null;let h=(o===K.PIECE||o===K.CARD)&&n===void 0,p=o===K.DIE?u:"";return c("span",{class:`face ${d} ${He(e)?"down":""} ${h&&u===0?"none":""}`,style:Ne(t.paint.colour(a,l)),"data-item":n?`${e.id}/${n}`:e.id,"data-look":[o,o===K.CARD||a,r,i,l,p,s],children:[c(f,{item:e,drawing:t}),h&&u!==void 0&&u!==1&&c("b",{class:"count",children:u})]})}function Cr({item:e,drawing:t}){return c(C,{children:[e.picture?c(qe,{item:e,drawing:t}):$r(e,t),e.picture&&c(Z,{owner:e.owner,drawing:t}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function $r(e,{paint:t}){let n=yt(e.glyph),[o,a,r]=[Hn.get(n),qn.get(n),t.shape(e.owner)],i=_e(t.colour(e.owner,e.colour))?"dark":"light";if(o)return c("svg",{class:`figure ${i}`,viewBox:"0 0 100 100","aria-hidden":"true",children:[o.shapes.map(l=>c("path",{d:l})),c("path",{class:"lines",d:o.lines}),r&&c("path",{class:"emblem",d:r,transform:"translate(84 84) scale(.28)"})]});if(a)return c("svg",{class:"stroke",viewBox:"0 0 100 100","aria-hidden":"true",children:[c("path",{class:"under",d:a}),c("path",{d:a})]});let s=n&&r||Be;return c(C,{children:[c("svg",{class:`disc ${i}`,viewBox:"-50 -50 100 100","aria-hidden":"true",children:[c("path",{class:"side",d:s,transform:"translate(0 3)"}),c("path",{class:"top",d:s,transform:"translate(0 -2)"}),!n&&r&&c("path",{class:"groove",d:r,transform:"translate(0 -2) scale(.55)"}),s===Be&&c("path",{class:"shine",d:"M-31-15a33 33 0 0 1 20-18"})]}),n&&c(be,{text:n})]})}function Ir({item:e,drawing:t}){if(He(e))return c(Z,{owner:e.owner,drawing:t});let n=yt(e.glyph),[,o,a]=n.match(/^([^♠♥♦♣]{1,2})([♠♥♦♣])$/)??[],r=e.colour||(/[♥♦]/.test(n)?Tr:Pr),i=Math.max(...e.caption.split(/\s/).map(s=>s.length));return c(C,{children:[o&&e.caption&&c("span",{class:"caption",children:e.caption}),c("span",{class:"print",style:{color:r,"--word":i},children:[e.picture?c(qe,{item:e,drawing:t}):o&&a?c(C,{children:[c("span",{class:"index",children:[o,c(be,{text:a})]}),c("span",{class:"suit",children:c(be,{text:a})})]}):n&&c(be,{text:n}),!o&&e.caption&&c("span",{class:"words",children:e.caption}),c(Z,{owner:e.owner,drawing:t})]})]})}function Rr({item:e,drawing:t}){let n=e.glyph||e.picture?void 0:Or[e.count??-1];return c(C,{children:[e.picture&&c(qe,{item:e,drawing:t}),n?c("svg",{viewBox:"-1 -1 4 4","aria-hidden":"true",children:[...n].map(Number).map(o=>c("circle",{cx:o%3,cy:Math.floor(o/3),r:.37}))}):!e.picture&&c(be,{text:e.glyph||String(e.count??"?")}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function zr({item:e,drawing:t}){return c(C,{children:[c(Z,{owner:e.owner,drawing:t}),e.picture?c(qe,{item:e,drawing:t}):e.glyph,c("b",{children:e.count}),e.caption&&c("span",{children:e.caption})]})}function Fr({item:e,drawing:t}){return c(C,{children:[c(Z,{owner:e.owner,drawing:t}),e.caption]})}var Dr={[K.PIECE]:["piece",Cr],[K.CARD]:["card",Ir],[K.DIE]:["die",Rr],[K.COUNTER]:["counter",zr],[K.TEXT]:["text",Fr]};function be({text:e}){let t=jn.get(e);return t?c("svg",{class:"sign",viewBox:"0 0 100 100","aria-hidden":"true",children:c("path",{d:t})}):c("span",{class:"glyph",style:{"--letters":[...e].length},children:e})}function qe({item:e,drawing:t}){return c("img",{src:t.server.replace(/\/$/,"")+e.picture,alt:"",draggable:!1})}function Z({owner:e,drawing:t}){if(e===void 0)return null;let{paint:n}=t;return c("svg",{class:"seat-mark",viewBox:"-50 -50 100 100","aria-hidden":"true",children:c("path",{d:n.shape(e)??Be,fill:n.colour(e)})})}var Lr=9,Ar=4;function Kn({zone:e,drawing:t}){let n=e.items.filter(ge),o={[Un.FAN]:"fan",[Un.PILE]:"pile"}[e.kind]??"line",a=o==="pile"?n.slice(-1):n,{targets:r,starts:i,chosen:s}=t.marks,l=a.filter(({id:p})=>r.has(p)||i.has(p)||s.has(p)),u=l.length>0,d=[o,a.length<=Ar&&"few",a.every(He)&&"hidden",o==="pile"&&n.length>1&&"deep",l.some(p=>p.kind===xt.CARD)&&"offering"],f=Math.ceil(a.length/Math.ceil(a.length/Lr))||1,h=r.has(e.id)||s.has(e.id);return c("div",{class:"zone group",role:"group","aria-label":e.label,...oe(t,e.id),children:[c(wt,{zone:e,drawing:t}),c("div",{class:`items ${d.filter(Boolean).join(" ")}`,style:{"--count":a.length||1,"--columns":f},children:[a.map(p=>{let m=p.kind===xt.TEXT||p.kind===xt.COUNTER;return c("span",{class:`item ${m?"worded":""}`,style:{"--caption":p.caption.length},...re(t,p.id,p.label),...u?{}:{role:"img","aria-disabled":void 0},children:c(ye,{item:p,drawing:t})},p.id)}),o==="pile"&&n.length>1&&a[0]?.count===void 0&&c("b",{class:"count",children:n.length}),a.length===0&&(h||e.owner===void 0)&&c("span",{class:"vacant"})]}),h&&c(kt,{zone:e,drawing:t})]})}function wt({zone:e,drawing:t}){return e.label?c("p",{class:"heading","aria-hidden":"true",children:[c(Z,{owner:e.owner,drawing:t}),c("span",{children:e.label})]}):null}function kt({zone:e,drawing:t}){return c("span",{class:"whole",...re(t,e.id,e.label||e.id),"data-id":void 0})}import{ZoneKind as N}from"./turnhall.js";function Zn({zone:e,drawing:t,field:n,rim:o}){let a=new Set(e.links.flatMap(r=>[r.start,r.end]));return c(C,{children:[e.kind!==N.HEXES&&c("rect",{class:"slab",...G(n,o),rx:Math.min(o*1.2,.25)}),e.kind===N.CROSSINGS&&c(qr,{zone:e,field:n}),e.places.map(r=>{let{owner:i}=r,s=i===void 0?void 0:{"--owner":t.paint.colour(i)};return c("g",{class:s&&"owned",style:s,children:Nr(e,r,n,a.has(r.id))},r.id)}),e.places.map(r=>r.caption&&Br(e,r,n))]})}function Br(e,t,n){let[o,a]=[Q(e,t),D(n)],{x:r,y:i}=D(o),s=Math.atan2(i-a.y,r-a.x),l=e.kind===N.POINTS?je(t.caption,r+.68*Math.cos(s),i+.68*Math.sin(s),.28):je(t.caption,r,o.y+.18,.2);return c("g",{class:"place-name",children:l})}var je=(e,t,n,o)=>c("text",{transform:`translate(${t} ${n}) scale(${o/16})`,children:e});function Nr(e,t,n,o){let a=Q(e,t),{x:r,y:i,width:s,height:l}=a,u=D(a),d=Math.round(r+(e.kind===N.SPIKES?0:i))%2?"dark":"light";switch(e.kind){case N.SQUARES:return c("rect",{class:"cell",...G(a,-.025),rx:.07});case N.CHEQUERS:return c("rect",{class:`cell ${d}`,...a});case N.HOLES:return c("rect",{class:"cell",...G(a,-.08),rx:Math.min(s,l)/2-.08});case N.HEXES:{let[f,h]=[s/2,l/4],p=`M${u.x} ${i}l${f} ${h}v${2*h}l${-f} ${h}l${-f} ${-h}v${-2*h}z`;return c("path",{class:"cell",d:p})}case N.SPIKES:{if(!Hr(t))return c("rect",{class:"cell tray",...G(a,-.04),rx:.1});let[f,h]=Ue(a,n)?[i,i+l*.94]:[i+l,i+l*.06],p=Ue(a,n)===(d==="dark")?"dark":"light";return c("path",{class:`cell ${p}`,d:`M${r} ${f}h${s}L${u.x} ${h}z`})}default:return t.owner!==void 0&&!o?c("rect",{class:"cell area",...G(a,-.06),rx:.1}):e.kind===N.CROSSINGS?null:o?c("circle",{class:"cell dot",cx:u.x,cy:u.y,r:Math.min(.13,n.width/50)}):c("rect",{class:"cell spot",...G(a,-.08),rx:.42})}}var Hr=e=>e.owner===void 0&&e.height>=2*e.width,Ue=(e,t)=>D(e).y<D(t).y;function qr({zone:e,field:t}){let n=new Set(e.places.map(({x:a,y:r})=>`${a} ${r}`)),o=e.places.map(({x:a,y:r})=>{let i=`M${a+.5} ${r+.5}`;return(n.has(`${a+1} ${r}`)?`${i}h1`:"")+(n.has(`${a} ${r+1}`)?`${i}v1`:"")});return c(C,{children:[c("path",{class:"grid",d:o.join("")}),jr(t).map(([a,r])=>c("circle",{class:"dot",cx:t.x+a+.5,cy:t.y+r+.5,r:.1}))]})}function jr({width:e,height:t}){if(e!==t||e<9||e%2===0)return[];let[n,o]=[e<13?2:3,(e-1)/2],a=[n,o,e-1-n];return a.flatMap(r=>a.map(i=>[r,i])).filter(([r,i])=>e>=19||r===o==(i===o))}function Wn({zone:e,field:t,rim:n,size:o}){let a=e.kind===N.HEXES,r=l=>e.places.filter(u=>u.y===l),i=n+o*(a&&e.links.length>0?1.5:.8),s=a?-i*.7:t.y+t.height+i;return c("g",{class:"edge-names",children:[e.columns.map((l,u)=>je(l,u+.5,s,o)),e.rows.map((l,u)=>{let d=a?r(u).map(h=>Q(e,h)):[],[f]=d.sort((h,p)=>h.x-p.x);return je(l,(f??t).x-i,f?D(f).y:u+.5,o)})]})}var Ur={[H.SQUARES]:["squares","#f0e0bd",.06],[H.CHEQUERS]:["chequers","#b5835a",.04],[H.CROSSINGS]:["crossings","#e3b96f",.12],[H.HOLES]:["holes","#2f5fc9",.14],[H.SPIKES]:["spikes","#2c6650",.14],[H.HEXES]:["hexes","#e6cf9f",.04]},Kr=["points","#e8cb94",.14],Zr=4,Wr=18;function Xn({zone:e,drawing:t}){let[n,o,a]=Ur[e.kind]??Kr,i=e.kind===H.POINTS&&e.places.some(S=>S.caption)?.42:a,s=e.colour||o,l=new Map(e.places.map(S=>[S.id,Q(e,S)])),u=Fn([...l.values()]),d=Math.max(u.width,u.height)*(e.rows.length>13?.026:.032),f=Gr(e,G(u,i),d*1.5),h=`${f.x} ${f.y} ${f.width} ${f.height}`,{targets:p,choosing:m,prompting:_,steps:v,hintedRoute:x,hintedSteps:g}=t.marks,y=!m&&!_,w=e.places.filter(S=>S.items.length===0),k=y&&w.filter(({id:S})=>p.has(S)).length>.7*w.length,T=e.places.filter(({id:S,items:I})=>I.length>0&&[{id:S},...I].some($=>p.has($.id))),b=y&&e.kind===H.CHEQUERS&&T.length>Zr,O=S=>S.flatMap(I=>{let $=e.places.find(L=>L.id===I||L.items.some(Ve=>Ve.id===I));return $?[D(Q(e,$))]:[]}),P=e.places.some(S=>S.items.some(I=>I.picture))?void 0:Dn(O(t.scene.winning));return c("div",{class:`zone board ${n} ${_e(s)?"dark":""} ${k?"quiet":""} ${b?"crowded":""}`,role:"group","aria-label":e.label||"The board",style:{"--surface":s,"--across":f.width,"--down":f.height},...oe(t,e.id),children:[c(wt,{zone:e,drawing:t}),c("div",{class:"room",children:c("div",{class:"field-of-play",children:[c("svg",{class:"surface",viewBox:h,"aria-hidden":"true",children:[c(Zn,{zone:e,drawing:t,field:u,rim:i}),c(Wn,{zone:e,field:u,rim:i,size:d})]}),e.links.map(S=>c(Xr,{link:S,boxes:l,whole:f,drawing:t},S.id)),e.places.map(S=>c(Vr,{zone:e,place:S,field:u,whole:f,drawing:t},S.id)),c("svg",{class:"overlay",viewBox:h,"aria-hidden":"true",children:[P&&c("path",{class:"winning-line",d:gt(P)}),c(Ln,{points:O(x)}),c(_t,{kind:"hinted",steps:g.map(O),field:u}),c(_t,{kind:"made",steps:v.map(O),field:u})]})]})}),p.has(e.id)&&c(kt,{zone:e,drawing:t})]})}function Gr({kind:e,columns:t,rows:n},o,a){let[r,i]=[n.length>0?a:0,t.length>0?a:0],s=e===H.HEXES?o.y-i:o.y;return{x:o.x-r,y:s,width:o.width+r*1.2,height:o.height+i}}function Xr({link:e,boxes:t,whole:n,drawing:o}){let[a,r]=[t.get(e.start),t.get(e.end)].map(m=>m&&D(m));if(!a||!r)return null;let[i,s]=[r.x-a.x,r.y-a.y],[l,u]=[Math.hypot(i,s),.5],d={x:a.x+(i-l)/2,y:a.y+(s-u)/2,width:l,height:u},{id:f,owner:h}=e,p=h!==void 0||o.marks.targets.has(f);return c("span",{class:`link ${h===void 0?"":"owned"}`,style:{...mt(d,n),...Ne(o.paint.colour(h)),rotate:`${Math.atan2(s,i)}rad`},...p?re(o,f,e.label):oe(o,f),children:o.paint.shape(h)&&c(Z,{owner:h,drawing:o})})}function Vr(e){let{zone:t,place:n,field:o,whole:a,drawing:r}=e,i=Q(t,n),s=n.items.filter(ge),l=t.kind===H.SPIKES&&s.every(g=>g.kind===Gn.PIECE),u=t.kind===H.HOLES&&s.length===1&&Yr(s[0]),d=l?`stack ${Ue(i,o)?"hangs":""}`:u?"pit":"spread",f=s.filter(({id:g})=>r.marks.targets.has(g)).length>1,h=s.length===0&&n.width<.5&&!r.marks.starts.has(n.id),p=s.reduce((g,y)=>g+(y.count??1),0),m=Math.max(1,Math.floor(n.height/n.width)),{order:_}=r.marks,v=_.flatMap((g,y)=>[n,...s].some(w=>w.id===g)?y+1:[]),x=g=>{let y=l?Math.ceil(m/s.length):u?Wr:void 0;return y===void 0?c(ye,{item:g,drawing:r}):Array.from({length:Math.min(g.count??1,y)},(w,k)=>c("span",{class:"copy",style:{"--copy":k},children:c(ye,{item:g,drawing:r,copy:k})}))};return c("div",{class:`place ${d} ${s.length>0?"filled":""}`,style:{...mt(i,a),...Qr(n,l?1:s.length)},...f||h?oe(r,n.id):re(r,n.id,ht(n),s),children:[s.length===0&&r.paint.shape(n.owner)&&c(Z,{owner:n.owner,drawing:r}),s.map(g=>c("span",{class:"item",...f?re(r,g.id,g.label):{"data-id":g.id},children:x(g)},g.id)),(u||l&&p>m)&&c("b",{class:"count",children:p}),_.length>1&&v.length>0&&c("b",{class:"count order",children:v.join(", ")})]})}var Yr=e=>e.kind===Gn.PIECE&&e.count!==void 0;function Qr({width:e,height:t},n){let o=Math.max(1,Math.min(n,Math.ceil(Math.sqrt(n*e/t))));return{"--wide":e/o,"--high":t/Math.max(1,Math.ceil(n/o))}}var Ke=["roomy","snug","tight","overgrown"];function Yn(e){j(()=>Vn(e.current)),rn(()=>{let t=e.current?.clientWidth,n=new ResizeObserver(()=>{!e.current||e.current.clientWidth===t||(t=e.current.clientWidth,requestAnimationFrame(()=>Vn(e.current,Ke[0])))});return e.current&&n.observe(e.current),()=>n.disconnect()},[e])}function Vn(e,t=e?.dataset.fit??Ke[0]){if(e)for(let n of Ke.slice(Ke.indexOf(t))){e.dataset.fit=n;let o=[...e.children].filter(a=>a.matches(".band, .zone")).at(-1);if(!(o instanceof HTMLElement)||o.offsetTop+o.offsetHeight<=e.clientHeight-3)return}}var Jr=8,St=400,ea=20,ta=26;function Qn({onTouch:e,canDrag:t}){let n=z(void 0),o=z(!1),a=z(-1/0),r=z({x:0,y:0,time:-1/0});function i({clientX:u,clientY:d,timeStamp:f}){let{x:h,y:p,time:m}=r.current;return f<m+St&&Math.hypot(u-h,d-p)<ea}function s(u,d){if(!d||d.matches(".shield"))return;r.current={x:u.clientX,y:u.clientY,time:u.timeStamp};let f=d.closest(".place")?.getBoundingClientRect(),h=o.current&&f&&Math.max(f.width,f.height)<ta;e(Ze(d),{unsure:h})&&na(u.currentTarget,u)}function l(){n.current?.face.classList.remove("dragged"),n.current?.face.style.removeProperty("translate")}return{onClick(u){!n.current?.begun&&!i(u)&&s(u,u.target),n.current=void 0},onPointerDown({target:u,clientX:d,clientY:f,button:h,pointerType:p}){o.current=p==="touch";let m=Ze(u),v=[...u.closest(".place, .group .item")?.querySelectorAll(".face")??[]].at(-1),x=v&&h===0&&t(m);n.current=x?{touch:m,face:v,x:d,y:f,begun:!1}:void 0},onPointerMove(u){let d=n.current;if(!d||u.buttons===0)return;let[f,h]=[u.clientX-d.x,u.clientY-d.y];!d.begun&&Math.hypot(f,h)<Jr||(d.begun||(d.begun=!0,u.currentTarget.setPointerCapture(u.pointerId),d.face.classList.add("dragged"),e(d.touch,{lifts:!0})),d.face.style.translate=`${f}px ${h}px`)},onPointerUp(u){let d=n.current;if(!d?.begun)return;l();let h=u.currentTarget.getRootNode().elementFromPoint(u.clientX,u.clientY);h&&Ze(h)[0]!==d.touch[0]&&s(u,h),setTimeout(()=>{n.current===d&&(n.current=void 0)})},onPointerCancel(){l(),n.current=void 0},onKeyDown(u){if(u.key!=="Enter"&&u.key!==" ")return a.current=-1/0,In(u);u.preventDefault(),!(u.repeat||u.timeStamp<a.current+St)&&(a.current=u.timeStamp,e(Ze(u.target)))}}}function Ze(e){let t=e.closest(".place[data-stop]"),n=[...t?.querySelectorAll("[data-id]")??[]].reverse(),o=t??e.closest("[data-id]");for(;o;o=o.parentElement?.closest("[data-id]")??null)n.push(o);return n.map(a=>a.getAttribute("data-id")??"")}function na(e,{clientX:t,clientY:n}){let{x:o,y:a}=e.getBoundingClientRect(),r=Object.assign(document.createElement("span"),{className:"shield"});Object.assign(r.style,{left:`${t-o}px`,top:`${n-a}px`}),e.append(r),setTimeout(()=>r.remove(),St)}var oa=9;function eo({scene:e,seat:t,seats:n,server:o,marks:a,...r}){let i=z(null);Yn(i);let s=Qn(r);j(()=>{i.current&&$n(i.current)});let l={scene:e,marks:a,server:o,paint:Nn(e)},u=t??0,d=({owner:_=0})=>(_-u+(n||1e3))%(n||1e3),h={far:e.zones.filter(({owner:_})=>_!==void 0&&_!==u).sort((_,v)=>d(_)-d(v)),middle:e.zones.filter(({owner:_})=>_===void 0),near:e.zones.filter(({owner:_})=>_===u)},m=[e.zones.reduce((_,v)=>_+v.items.length,0)<=oa&&"sparse",e.zones.some(xe)&&"with-board",a.choosing&&"choosing",a.prompting&&"prompting"];return c("section",{class:`table ${m.filter(Boolean).join(" ")}`,style:{"--boards":e.zones.filter(xe).length,"--own":l.paint.colour(t)},part:"table","aria-label":"The table",ref:i,"data-guards-itself":!0,...s,children:Object.entries(h).map(([_,v])=>ra(_,v,l))})}var xe=e=>e.places.length>0;function ra(e,t,n){return Jn(t,(o,a)=>!xe(o)&&!xe(a)).map((o,a)=>{let[r]=o;return xe(r)?c(Xn,{zone:r,drawing:n},r.id):c("div",{class:`band ${e}`,children:Jn(o,(i,s)=>i.owner===s.owner).map(i=>c("div",{class:"seat",children:i.map(s=>c(Kn,{zone:s,drawing:n},s.id))},i[0].owner))},a)})}function Jn(e,t){let n=[];for(let o of e){let a=n.at(-1);a&&t(a[0],o)?a.push(o):n.push([o])}return n}function we(e,t){let[n,o,a]=[new Set,new Set,new Set],r=new Map;for(let s of e){let l=s.ids.length>0?Mt(s,t):void 0;if(l){for(let u of s.ids)t.some(d=>d.includes(u))&&o.add(u);for(let u of s.anyOrder?l:l.slice(0,1))n.add(u);l.length>0?a.add(s.notation):r.has(s.notation)||r.set(s.notation,s)}}let i=[...a].some(s=>!r.has(s));return{next:n,chosen:o,complete:[...r.values()],goesOn:i}}function Mt(e,t){let n=[...e.ids];for(let o of t){let a=e.anyOrder?n:n.slice(0,1),r=o.find(i=>a.includes(i));if(r===void 0)return;n.splice(n.indexOf(r),1)}return n}var Et=(e,t)=>e.some(n=>n.ids.length>0&&Mt(n,t));function to(e,t){let n=e.find(o=>o.ids.length>0&&Mt(o,t));return n&&!n.anyOrder?n.ids.slice(0,t.length):[]}function Tt(e,t,n){let o=t.filter(r=>r[0]!==n[0]);return[[...t,n],o.length<t.length?o:[n]].find(r=>Et(e,r))??[]}function no({text:e,palette:t}){let n=e.split(`
`),o={"--columns":Math.max(...n.map(a=>a.length)),"--rows":n.length};return c("section",{class:"text-board","aria-label":"The board",style:o,children:c("pre",{children:aa(e,t)})})}function aa(e,t){let n=Object.keys(t).filter(Boolean);return n.length===0?e:e.split(gn(n)).map((o,a)=>a%2?c("b",{style:{"--shade":t[o]},children:o}):o)}function oo(e){let{match:t,draft:n,hint:o,palette:a,disabled:r,server:i,sending:s,play:l}=e,{scene:u}=t,d=z(null),f=d.current?.getRootNode();j(f instanceof ShadowRoot?Ae(f):()=>{});let h=fe(()=>zn(u),[u]),[p,m]=r?[[],[]]:[t.legalMoves,t.forms],_=r?[]:u?.taps??[],v=Mn(m,p.length>0,h,_,n),[x,g]=q([]),y=Et(_,x)?x:[];y!==x&&x.length>0&&!r&&g([]);let w=we(_,y),[k,T]=q(),b=hn(t,y,f);async function O(E,W){b.keep(W),g([]);let J=p.find(Te=>Te.notation===E),A=await l(J??{$typeName:"turnhall.v1.Move",notation:E});return A||b.keep([]),A}let X=E=>y.at(-1)?.[0]===E[0],P=E=>X(E)&&(!b.known||b.lifted!==void 0);function S(E){if(E.some(A=>v.pickable.includes(A)))return!1;let W=b.steady(E);if(P(W))return w.goesOn;let J=Tt(_,y,W);return J.at(-1)===W&&we(_,J).goesOn}function I(E,{lifts:W=!1,unsure:J=!1}={}){let A=b.steady(E);if(s||W&&P(A)||v.pick(E))return!1;let Te=J&&X(A)&&w.complete.length===1,ce=Te?[...y.slice(0,-1),A]:Tt(_,y,A),{complete:ko,goesOn:So}=we(_,ce),[zt,Mo]=ko,Ft=zt&&!Mo&&!So&&ce.at(-1)===A&&(Te||!J),Eo=A.length>0&&y.length===0&&ce.length===0;return T(Eo?u:void 0),Ft?O(zt.notation,ce):g(ce),!!Ft}let $=y.length>0?we(_,[]).next:w.next,L=_.find(E=>E.notation===o&&E.ids.length>0),Ve=E=>E!==b.lifted&&b.made.flat().includes(E),Rt={targets:new Set([...w.next,...v.pickable]),starts:$,chosen:new Set([...[...w.chosen].filter(E=>!Ve(E)),...v.picked]),order:b.known?[]:to(_,y),steps:b.made,hinted:L?.ids??On(o,m),hintedRoute:L&&!L.anyOrder&&!b.known?L.ids:[],hintedSteps:b.of(L?.ids??[]),prompting:k!==void 0&&k===u&&w.next.size>0,choosing:y.length>0},wo=t.seat!==void 0&&t.status!==ia.WAITING&&!t.outcome;return c("div",{class:"frame",ref:d,tabIndex:-1,"aria-busy":s,onKeyDown:E=>E.key==="Escape"&&g([]),children:[u?c(eo,{scene:pn(u,b.made,t.seat),seat:t.seat,seats:t.players.length,server:i,marks:Rt,onTouch:I,canDrag:S}):c(no,{text:t.board,palette:a}),c("slot",{}),wo&&c(vn,{match:t,moves:p,taps:_,hint:o,disabled:r,chosen:b.inWords(h),starts:Rt.prompting?[...$].map(E=>h.get(E)??""):[],narrowed:w,send:E=>O(E,w.complete.some(W=>W.notation===E)?y:[]),cancel:()=>g([]),children:c(En,{forms:m,drafts:v,play:l})})]})}var ke="button, a[href], summary, [role=button], label:has([type=radio],[type=checkbox])",sa="label, input, select",ro="[data-repeatable], [data-guards-itself]",We="[data-guards-itself]",ao="[aria-busy=true]",Pt=new WeakMap,Ge=new Set,se={x:0,y:0,time:-1/0,control:null},io=new Map,Ot=-1/0,so=-1/0,Se,Ct=!1;function co(e){let t=new MutationObserver(()=>Xe(!Ct));t.observe(e,{subtree:!0,childList:!0,characterData:!0,attributeFilter:["aria-label","aria-disabled","href","class","open"]}),Ge.add(e);for(let[n,o]of ca)addEventListener(n,o,!0);return()=>{t.disconnect(),Ge.delete(e)}}var ca=Object.entries({scroll:()=>Xe(!1),resize:()=>Xe(!1),pointerdown:e=>Se=e.timeStamp,pointercancel:()=>Se=void 0,click:la,keydown:da,input:po});function lo(e){let t=e.composedPath();return[...Ge].some(n=>t.includes(n))?t[0]:void 0}function la(e){let[t,n]=[Se,lo(e)?.closest(ke)];if(Se=void 0,t===void 0||!n)return;if(t<uo(n.closest(We)??n)||n.closest(ao)){fo(e);return}se={x:e.clientX,y:e.clientY,time:performance.now(),control:n};let o=ho().map(a=>[a,a.getBoundingClientRect()]);io=new Map(o.filter(([,a])=>It(a))),$t(),Xe(!1)}function da(e){Se=void 0;let{key:t,timeStamp:n}=e,o=lo(e);if(!o)return;if(!(t==="Enter"||t===" "&&o.closest(ke))||o.closest(ro)){po(e);return}let r=e.repeat||n<Ot+400,i=o.matches(ke)?uo(o):-1/0,s=n<i&&so<i-400;if(r||s||o.closest(ao)){fo(e);return}Ot=n,$t()}function po(e){so=e.timeStamp,Ot=-1/0,$t()}var uo=e=>Pt.get(e)?.liveFrom??-1/0;function fo(e){e.preventDefault(),e.stopImmediatePropagation()}function $t(){Ct=!0,setTimeout(()=>Ct=!1)}var ho=()=>[...Ge].flatMap(e=>[...e.querySelectorAll(`${ke}, ${sa}, ${We}`)]).filter(e=>!e.parentElement?.closest(We));function Xe(e){let t=performance.now(),n=[];for(let o of ho()){let a=o.matches(We),r=a?o.contains(se.control):o.closest(ro)||!o.matches(ke);if(r&&(o===se.control||t>se.time+400))continue;let i=o.getBoundingClientRect();if(r&&!ua(o,i))continue;let s={meaning:a?"":pa(o),x:i.x+scrollX,y:i.y+scrollY},l=Pt.get(o),u=l?.meaning!==s.meaning||Math.hypot(l.x-s.x,l.y-s.y)>10,d=Object.assign(l??{liveFrom:-1/0},s);Pt.set(o,d);let f=u&&e&&!a&&!r?t:It(i)?se.time:-1/0;f+400>Math.max(t,d.liveFrom)&&n.push([o,d,f+400])}for(let[o,a,r]of n)clearTimeout(a.timer),a.liveFrom=r,a.timer=setTimeout(()=>o.removeAttribute("data-resting"),r-t),o.setAttribute("data-resting","")}function pa(e){let t=["aria-label","aria-disabled","href"];return[e.textContent,...t.map(n=>e.getAttribute(n))].join(`
`)}function ua(e,t){let n=io.get(e);return!(n&&Math.hypot(n.x-t.x,n.y-t.y)<=10)&&It(t)}function It({left:e,right:t,top:n,bottom:o}){let{x:a,y:r}=se;return Math.max(e-a,a-t,n-r,r-o)<20}var mo=`
.board {
  --line: color-mix(in oklab, var(--surface), #1a0f00 68%);
  --mark: #17324d;
  flex: 0 1 auto;
  /* A board gives way to what lies round it, but only so far. */
  min-height: min(var(--height) * 0.6 / var(--boards), 85cqi * var(--down) / var(--across));
  &.dark,
  &.holes {
    --line: color-mix(in oklab, var(--surface), #f2d38c 70%);
    --mark: #fff6e4;
  }
}
.room {
  container-type: size;
  display: grid;
  flex: 0 1 auto;
  place-content: center;
  width: 100%;
  min-height: 0;
  max-height: min(var(--down) * 8.5rem, var(--height));
  aspect-ratio: var(--across) / var(--down);
}
[data-fit="overgrown"] .room {
  max-height: calc(var(--height) * 0.7);
}
.field-of-play {
  --cell: min(100cqw / var(--across), 100cqh / var(--down));
  position: relative;
  width: calc(var(--cell) * var(--across));
  height: calc(var(--cell) * var(--down));
  > * {
    position: absolute;
  }
  > svg {
    inset: 0;
    overflow: visible;
    pointer-events: none;
  }
}

.slab {
  fill: var(--surface);
  stroke: color-mix(in oklab, var(--surface), black 30%);
  stroke-width: 1.5px;
  vector-effect: non-scaling-stroke;
}
.cell {
  --plain: var(--surface);
  fill: var(--plain);
  .owned > & {
    fill: color-mix(in oklab, var(--plain), var(--owner) 55%);
  }
}
:is(.squares, .chequers) .slab {
  fill: color-mix(in oklab, var(--surface), #2a1600 36%);
}
.chequers .cell {
  shape-rendering: crispEdges;
  &.light {
    --plain: color-mix(in oklab, var(--surface), #fff6dc 76%);
  }
}
.holes .cell {
  --plain: color-mix(in oklab, var(--surface), #090b1c 68%);
  stroke: color-mix(in oklab, var(--surface), white 18%);
  stroke-width: 0.03;
}
.holes .owned > .cell {
  fill: var(--plain);
  stroke: var(--owner);
}
.hexes .cell {
  stroke: color-mix(in oklab, var(--surface), #2a1600 45%);
  stroke-width: 0.05;
}
.hexes .owned > .cell {
  fill: color-mix(in oklab, var(--plain), var(--owner) 75%);
}
.spikes .cell {
  &.light {
    --plain: #e9d6ab;
  }
  &.dark {
    --plain: #b4532f;
  }
  &.tray {
    fill: color-mix(in oklab, var(--surface), black 30%);
  }
}
.grid {
  stroke: var(--line);
  stroke-width: 0.035;
  stroke-linecap: square;
}
.dot {
  --plain: var(--line);
  fill: var(--line);
}
.spot {
  --plain: color-mix(in oklab, var(--surface), var(--line) 12%);
}
.place-name {
  --letters: var(--line);
}
.edge-names,
.place-name {
  fill: var(--letters, var(--brass));
  font-size: 16px;
  font-weight: 600;
  text-anchor: middle;
  dominant-baseline: central;
}
.overlay {
  z-index: 4;
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.winning-line {
  stroke: var(--cream);
  stroke-width: min(0.09px, var(--across) * 0.016px);
  filter: drop-shadow(0 0 0.02px #000);
}
.arrow {
  stroke: var(--hint);
  stroke-width: 0.12;
  .casing {
    stroke: #14151d;
    stroke-width: 0.2;
  }
  &.hinted {
    opacity: 0.9;
  }
  &.made {
    stroke: var(--cream);
  }
}

.link {
  display: grid;
  place-items: center;
  pointer-events: none;
  &::before {
    content: "";
    position: absolute;
    width: 100%;
    height: clamp(1.5px, var(--cell) * 0.04, 4px);
    border-radius: 1rem;
    background: var(--line);
  }
  &[data-target] {
    z-index: 3;
    pointer-events: auto;
    /* Pointed ends, so that the links at one point share the room round it. */
    clip-path: polygon(0 50%, 25% 0, 75% 0, 100% 50%, 75% 100%, 25% 100%);
    &::before {
      opacity: 0.25;
    }
    &:is(:hover, :focus-visible, [data-chosen], [data-hint])::before {
      height: min(30%, 9px);
      opacity: 0.9;
    }
    &[data-hint]::before {
      background: var(--hint);
      box-shadow: 0 0 0 1.5px #14151d;
    }
  }
  &.owned {
    z-index: 1;
    &::before {
      height: clamp(4px, 30%, 9px);
      background: var(--colour);
      box-shadow: 0 0 0 1px color-mix(in srgb, var(--on-colour), transparent 40%);
    }
  }
  &:is([data-last], [data-winning])::before {
    box-shadow: 0 0 0 2px var(--cream), 0 0 0 3.5px #0009;
  }
  .seat-mark {
    position: relative;
    font-size: min(var(--cell) * 0.3, 1rem);
    stroke: #0009;
    stroke-width: 12;
  }
}

.place {
  --size: calc(var(--cell) * min(var(--wide), var(--high)) * var(--fill, 0.94));
  --round: 50%;
  display: flex;
  flex-wrap: wrap;
  place-content: center;
  align-items: center;
  border-radius: var(--round);
  :is(.squares, .chequers) & {
    --round: 0;
  }
  .spikes & {
    --round: calc(var(--cell) / 2);
  }
  .crossings & {
    --fill: 1.1;
  }
  .holes & {
    --round: calc(var(--cell) / 2);
    --fill: 0.98;
  }
  > .item {
    display: grid;
    place-content: center;
    width: calc(var(--cell) * var(--wide) - 0.1px);
    height: calc(var(--cell) * var(--high));
  }
  > .seat-mark {
    font-size: calc(var(--cell) * 0.3);
    opacity: 0.8;
  }
  .face {
    z-index: 2;
  }
  .face.dragged {
    z-index: 8;
  }
  .card .print:not(:has(img, .index)) {
    border-radius: inherit;
    background: color-mix(in oklab, currentColor 20%, transparent);
  }
  .card {
    --size: calc(var(--cell) * min(var(--wide) * 0.88, var(--high) * 0.88));
    width: calc(var(--cell) * (var(--wide) - 0.12));
    height: calc(var(--cell) * (var(--high) - 0.12));
  }
  .caption {
    top: auto;
    bottom: -4%;
    padding: 0 0.3em;
    border-radius: 0.5em;
    background: #14151dcc;
    font-size: clamp(0.5rem, var(--size) * 0.22, 0.8rem);
  }
  :is(.text, .counter) {
    flex-direction: column;
    gap: 0;
    padding: 0;
    background: none;
    box-shadow: none;
    color: var(--mark);
    font-size: clamp(0.55rem, var(--size) * 0.3, 1.1rem);
    font-weight: 600;
    b {
      color: inherit;
      font-size: calc(var(--size) * 0.45);
    }
  }
  &.filled[data-start] {
    touch-action: none;
  }
}
.stack {
  --fill: 1.08;
  flex-flow: column-reverse nowrap;
  justify-content: flex-start;
  &.hangs {
    flex-direction: column;
  }
  > .item {
    display: flex;
    flex-direction: inherit;
    align-items: center;
    height: auto;
    min-height: 0;
  }
  .copy {
    display: grid;
    place-content: center;
    height: calc(var(--size) * 0.9);
  }
  > .count {
    inset: auto auto calc(var(--cell) * 0.2);
  }
  &.hangs > .count {
    inset: calc(var(--cell) * 0.2) auto auto;
  }
}
/* Seeds lie as in a sunflower, so that none moves when another is added. */
.pit {
  .copy {
    --size: calc(var(--cell) * 0.3);
    --turn: calc(var(--copy) * 137.5deg);
    --reach: calc(sqrt(var(--copy) + 0.4) * var(--cell) * 0.074);
    position: absolute;
    top: calc(50% - var(--size) / 2 + sin(var(--turn)) * var(--reach) * var(--high));
    left: calc(50% - var(--size) / 2 + cos(var(--turn)) * var(--reach) * var(--wide));
  }
  > .count {
    right: auto;
    bottom: calc(var(--cell) * 0.14 * var(--high) - 0.4em);
    background: #14151db0;
    box-shadow: none;
  }
}

/* ::before lies under what stands on a place, and ::after over it. */
.place::before,
.place::after {
  position: absolute;
  inset: 0;
  border-radius: var(--round);
  pointer-events: none;
}
.place::after {
  z-index: 3;
}
.place[data-last] {
  &::before {
    content: "";
    background: #f5cf3f70;
  }
  :is(.holes, .points) &::before {
    inset: calc(var(--cell) * 0.08);
    border: 2px dotted #fff3b8;
    background: #f5cf3f30;
  }
  .points &::before {
    border-color: var(--line);
  }
  .spikes &::before {
    border-radius: calc(var(--cell) / 2);
    background: #fff3b838;
  }
  /* Small stones are marked as in a Go book, with a ring in the middle. */
  :is(.crossings, .hexes) &.filled::before {
    content: none;
  }
  :is(.crossings, .hexes) & .piece::after {
    content: "";
    position: absolute;
    inset: 26% 28% 30%;
    border: max(1.5px, var(--size) * 0.07) solid var(--on-colour);
    border-radius: 50%;
  }
  :not(.squares, .chequers, .spikes).board &.filled:not(.pit)::before {
    z-index: 3;
    inset: calc(50% - var(--size) * 0.47);
    border: max(2px, var(--size) * 0.07) solid #fff3b8;
    border-radius: 50%;
    background: none;
    box-shadow: 0 0 0 1px #7a3b00, inset 0 0 0 1px #7a3b00;
  }
}
.place[data-target]:not(.filled)::after {
  content: "";
  inset: calc(50% - var(--cell) * 0.14);
  border-radius: 50%;
  background: var(--mark);
  opacity: 0.55;
}
.points .place[data-target]:not(.filled)::after {
  inset: calc(50% - var(--cell) * 0.3);
  border: max(2px, var(--cell) * 0.06) solid var(--mark);
  background: #fff6e466;
  opacity: 0.7;
}
.board.quiet .place[data-target]:not(.filled, :hover)::after {
  opacity: 0;
}
.place.filled[data-target]::after {
  content: "";
  inset: 3%;
  border: 2px solid var(--mark);
  border-radius: max(var(--round), var(--cell) * 0.14);
  opacity: 0.42;
}
.crowded .place.filled[data-target]:not(:hover)::after {
  opacity: 0;
}
.spikes .place.filled[data-target]::after {
  border-color: #ffe27a;
  opacity: 0.8;
}
.points .place.filled[data-target]::after {
  inset: -6%;
  opacity: 0.6;
}
.choosing .place.filled[data-target]::after {
  border-width: max(3px, var(--cell) * 0.08);
  opacity: 0.75;
}
.choosing .spikes .place[data-target]::after {
  content: "";
  inset: 0;
  border: 2px solid #ffe27a;
  border-radius: calc(var(--cell) / 2);
  background: #ffe27a55;
  opacity: 1;
}
@media (hover: hover) {
  .board .place[data-target]:hover::after {
    opacity: 0.8;
  }
}
.table .board .place[data-chosen]::after {
  content: "";
  inset: 0;
  border: max(3px, var(--cell) * 0.07) solid var(--cream);
  border-radius: var(--round);
  background: none;
  box-shadow: 0 0 0 1.5px #14151d, inset 0 0 0 1.5px #14151d;
  opacity: 1;
}
.place > .order {
  z-index: 5;
  inset: 0 auto auto 0;
  background: var(--cream);
  box-shadow: 0 0 0 1.5px #14151d;
  color: #14151d;
}
.prompting .board .place[data-target]::after {
  box-shadow: 0 0 0 2px var(--brass), 0 0 0.5rem 2px var(--brass);
  opacity: 1;
}
/* A ghost of the player's own piece, where the move would put one. */
.place[data-chosen]:not(.filled)::before {
  content: "";
  inset: calc(50% - var(--size) * 0.38);
  border: 0;
  border-radius: 50%;
  background: var(--own);
  opacity: 0.7;
}
.table .board .place[data-hint]:not([data-chosen])::after {
  content: "";
  inset: 2%;
  border: max(3px, var(--cell) * 0.08) dashed var(--hint);
  border-radius: var(--round);
  background: color-mix(in srgb, var(--hint), transparent 80%);
  /* The dark edge shows on any board that the colour does not. */
  box-shadow: 0 0 0 1.5px #14151d, inset 0 0 0 1.5px #14151d;
  opacity: 1;
}
.place[data-winning]::after {
  content: "";
  inset: calc(50% - var(--size) * 0.48);
  border: clamp(2px, var(--cell) * 0.07, 4px) solid #ffb300;
  border-radius: max(var(--round), var(--cell) * 0.08);
  box-shadow: 0 0 0 1px #7a3b00;
}
.place > .item:is([data-chosen], [data-hint]) > .face {
  box-shadow: 0 0 0 3px var(--brass);
}
`;var go=`
:host {
  display: block;
  min-width: 0;
}
:host([hidden]) {
  display: none;
}
* {
  box-sizing: border-box;
  margin: 0;
}
.frame {
  --paper: light-dark(#f6efe2, #14151d);
  --panel: light-dark(#fffbf3, #1e202b);
  --sunk: light-dark(#eee5d3, #292c3a);
  --rule: light-dark(#e0d4bd, #333748);
  --edge: light-dark(#94866d, #6d7289);
  --ink: light-dark(#231f2e, #f1ebdf);
  --soft: light-dark(#655d66, #aaa8b4);
  --accent: var(--turnhall-accent, light-dark(#b03a1e, #f0906e));
  --on-accent: light-dark(#fff8ec, #24120b);
  --focus: light-dark(#1d4fd1, #9cc0ff);
  --brass: #e9c374;
  --cream: #fff6e4;
  --felt: var(--turnhall-table, radial-gradient(circle at 50% 35%, #2b3468, #171c38 85%));
  container: frame / inline-size;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.6rem;
  outline: none;
  color: var(--ink);
  accent-color: var(--accent);
}
:is(button, input, select, summary):focus-visible {
  outline: 3px solid var(--focus);
  outline-offset: 2px;
}

.text-board {
  container-type: inline-size;
  display: grid;
  grid-template-columns: minmax(0, auto);
  place-content: center;
  min-height: 9rem;
  padding: clamp(0.8rem, 3vw, 2rem);
  border-radius: 1.2rem;
  background: var(--felt);
  color: var(--cream);
  pre {
    overflow-x: auto;
    /* As large as fits: a fixed-width letter is about 0.6 em wide. */
    font: clamp(0.62rem, min(160cqi / var(--columns), 36vh / var(--rows)), 2.2rem) / 1.25
      ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
    font-variant-ligatures: none;
  }
  b {
    color: color-mix(in oklab, var(--shade), white 30%);
  }
}

.move-form {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.5rem;
  align-content: start;
}
.controls {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem 0.35rem;
  min-height: 2.75rem;
  > :not(.moves) {
    flex: 1 1 100%;
    min-width: 0;
  }
  &:not(.panel) {
    justify-content: center;
  }
  &:empty {
    display: none;
  }
}
.panel,
.controls:not(.panel) .move-form {
  padding: 0.7rem 0.8rem;
  border: 1px solid var(--rule);
  border-radius: 1rem;
  background: var(--panel);
}
.controls:not(.panel) .move-form:has(> .row:only-child) {
  padding: 0;
  border: 0;
  background: none;
}
.move-form > .row {
  > .field {
    flex: 3;
    gap: 0;
    line-height: 1.2;
  }
  > .primary {
    flex: 1;
  }
}
.prompt {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem 0.5rem;
  align-items: center;
  justify-content: center;
  min-height: 2.75rem;
  font-weight: 600;
  line-height: 1.2;
  p {
    flex: 1 1 0;
    max-height: 2.5em;
    overflow: hidden;
    text-align: center;
  }
  &:has(.asked li + li) p {
    flex-basis: 100%;
  }
  /* It stays in the page while empty, so that a screen reader hears it fill. */
  &:has(p:empty) {
    position: absolute;
  }
}
summary {
  width: fit-content;
  margin: auto;
  padding: 0.3rem;
  color: var(--soft);
  font-size: 0.85rem;
  cursor: pointer;
}
.row {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem;
  align-items: center;
}
.moves {
  gap: 0.35rem;
  padding: 0;
  list-style: none;
  :not(.panel) > & {
    justify-content: center;
  }
  button {
    min-width: 2.75rem;
    padding: 0.2rem 0.75rem;
    overflow-wrap: anywhere;
  }
}
.joined {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 0.5rem;
  align-items: end;
}

button,
input,
select {
  min-height: 2.75rem;
  padding: 0.35rem 1rem;
  border: 1px solid var(--edge);
  border-radius: 0.6rem;
  background: var(--panel);
  color: var(--ink);
  font: inherit;
}
button {
  font-weight: 600;
  cursor: pointer;
  touch-action: manipulation;
  &:hover {
    background: var(--sunk);
  }
  &[aria-disabled="true"] {
    opacity: 0.45;
    cursor: default;
  }
  &.primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  &.quiet {
    padding-inline: 0.65rem;
    border-color: transparent;
    background: none;
  }
  &.hinted {
    box-shadow: 0 0 0 2px var(--panel), 0 0 0 6px var(--brass);
  }
}
input,
select {
  width: 100%;
  min-width: 0;
  padding-inline: 0.7rem;
  font-size: 1rem;
  font-weight: 400;
  text-overflow: ellipsis;
}
fieldset {
  padding: 0;
  border: 0;
}
small,
::placeholder {
  color: var(--soft);
  font-weight: 400;
}
small {
  font-size: 0.85rem;
}
.field {
  display: grid;
  gap: 0.25rem;
  align-content: start;
  min-width: 0;
  font-size: 0.9rem;
  font-weight: 600;
}
.check {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 0.1rem 0.6rem;
  font-weight: 600;
  input {
    width: 1.25rem;
    min-height: 1.25rem;
  }
  small {
    grid-column: 2;
  }
}
[data-resting],
[aria-busy="true"] :is(.table, button) {
  pointer-events: none;
}
`;var _o=`
.option-fields {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(9rem, 100%), 1fr));
  gap: 0.7rem;
  .wide {
    grid-column: 1 / -1;
  }
  small:empty {
    display: none;
  }
}
.stepper {
  display: grid;
  grid-template-columns: 2.75rem minmax(0, 1fr) 2.75rem;
  gap: 0.2rem;
  max-width: 13rem;
  button {
    padding: 0;
    font-size: 1.2rem;
  }
  input[type="number"] {
    padding-inline: 0;
    text-align: center;
    appearance: textfield;
  }
  ::-webkit-inner-spin-button {
    display: none;
  }
}
.pick {
  .row {
    gap: 0.35rem;
  }
  button {
    min-width: 2.75rem;
    padding: 0.2rem 0.5rem;
    font-size: 0.95rem;
    overflow-wrap: anywhere;
  }
  [aria-pressed="true"] {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
  }
}
`;var vo=`
.face {
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  &.none {
    opacity: 0.45;
  }
  &.dragged {
    z-index: 8;
    scale: 1.15;
    pointer-events: none;
  }
  img {
    width: 100%;
    height: 100%;
    min-height: 0;
    object-fit: contain;
  }
}
.glyph {
  font-size: calc(var(--size) * min(0.5, 1.15 / var(--letters)));
  font-weight: 700;
  line-height: 1;
  white-space: nowrap;
}
.sign {
  width: calc(var(--size) * 0.46);
  fill: currentColor;
}
.seat-mark {
  flex: none;
  width: 0.95em;
  height: 0.95em;
  stroke: #fff6e4b0;
  stroke-width: 7;
  overflow: visible;
}
.card > .caption {
  max-width: 105%;
}
.count {
  position: absolute;
  z-index: 2;
  right: -0.2em;
  bottom: -0.2em;
  min-width: 1.5em;
  padding: 0.1em 0.3em;
  border-radius: 1em;
  background: #14151d;
  box-shadow: 0 0 0 1px #fff6e480;
  color: var(--cream);
  font-size: clamp(0.62rem, var(--size) * 0.28, 0.9rem);
  text-align: center;
}
.caption {
  position: absolute;
  top: 100%;
  color: var(--cream);
  margin-top: 0.15em;
  max-width: 9em;
  overflow: hidden;
  text-overflow: ellipsis;
  font-size: 0.75em;
  white-space: nowrap;
}

.piece,
.die {
  grid-template: 100% / 100%;
  width: var(--size);
  height: var(--size);
  color: var(--on-colour);
  > :not(.count, .caption) {
    grid-area: 1 / 1;
  }
  > svg:not(.sign, .seat-mark) {
    width: 100%;
    height: 100%;
    overflow: visible;
  }
}
.piece {
  border-radius: 50%;
  > :is(.glyph, .sign) {
    margin-bottom: 4%;
  }
  > .seat-mark {
    place-self: end;
    font-size: calc(var(--size) * 0.32);
  }
}
.disc {
  .side {
    fill: color-mix(in oklab, var(--colour), black 35%);
    stroke: #0005;
    stroke-width: 3;
  }
  .top {
    fill: var(--colour);
    stroke: color-mix(in oklab, var(--colour), black 30%);
    stroke-width: 1.5;
  }
  &.dark .top {
    stroke: color-mix(in oklab, var(--colour), white 38%);
    :is(.holes, .group) & {
      stroke-width: 4;
    }
  }
  .groove {
    fill: #ffffff1f;
    stroke: color-mix(in oklab, var(--colour), var(--on-colour) 50%);
    stroke-width: 7;
  }
  .shine {
    fill: none;
    stroke: #fff;
    stroke-opacity: 0.3;
    stroke-width: 5;
    stroke-linecap: round;
  }
}
.figure {
  fill: var(--colour);
  stroke: #1c1720;
  stroke-width: 3.2;
  stroke-linecap: round;
  stroke-linejoin: round;
  filter: drop-shadow(0 1px 1px #0006);
  &.dark {
    fill: color-mix(in oklab, var(--colour), white 12%);
    stroke: #0c0a0e;
  }
  .group &.dark {
    stroke: #b9b3c6;
  }
  .lines {
    fill: none;
    stroke: var(--on-colour);
    stroke-width: 2.8;
    opacity: 0.85;
  }
  .emblem {
    stroke-width: 10;
  }
}
.stroke {
  fill: none;
  stroke: var(--colour);
  stroke-width: 12;
  stroke-linecap: round;
  .under {
    stroke: color-mix(in oklab, var(--colour), black 40%);
    stroke-width: 14;
    translate: 0 1.5px;
  }
}
.die {
  border-radius: 20%;
  background: linear-gradient(150deg, #fff4, #0000 60%), var(--colour);
  box-shadow: inset 0 -0.15em 0 #0003, 0 0 0 1px #fff3, 0 2px 4px #0007;
  fill: var(--on-colour);
}

.card {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border-radius: calc(var(--size) * 0.11);
  background: linear-gradient(160deg, #fffdf7, #f3ead6);
  box-shadow: 0 0 0 1px #3a2a1466, -1px 2px 4px #0006;
  &.down {
    border: calc(var(--size) * 0.06) solid #f3ead6;
    background:
      repeating-linear-gradient(45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      repeating-linear-gradient(-45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      #a5361f;
  }
}
.group .card:has(.words) {
  width: auto;
  min-width: var(--size);
  max-width: 7rem;
  height: auto;
  min-height: calc(var(--size) * 1.4);
  .print {
    position: static;
    padding: 0.25em 0.35em;
  }
  .words {
    font-size: max(0.68rem, var(--size) * 0.22);
  }
  &:has(img) {
    min-height: 0;
    .print {
      gap: 0;
      padding: 2px;
    }
    .words {
      font-size: max(0.68rem, var(--size) * 0.17);
    }
  }
  img {
    width: calc(var(--size) - 4px);
    height: calc(var(--size) - 4px);
  }
}
.print:has(img):not(:has(.words)) {
  padding: 0;
  border-radius: inherit;
}
.print {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  gap: 4%;
  align-items: center;
  justify-content: center;
  padding: 5%;
  overflow: hidden;
  .words {
    font-size: clamp(0.5rem, var(--size) * 1.55 / var(--word), var(--size) * 0.24);
    font-weight: 700;
    line-height: 1.1;
    text-align: center;
  }
  > .seat-mark {
    position: absolute;
    top: 5%;
    right: 7%;
    font-size: calc(var(--size) * 0.22);
    stroke: #0008;
  }
  /* Only the left edge of a card in a fan shows. */
  .fan & > .glyph:not(:has(~ .words)) {
    position: absolute;
    top: 7%;
    left: 0;
    min-width: 56%;
    font-size: calc(var(--size) * min(0.42, 0.85 / var(--letters)));
    text-align: center;
  }
}
:is(.near, .far) .card .seat-mark {
  display: none;
}
.index {
  position: absolute;
  top: 4%;
  left: 3%;
  display: grid;
  justify-items: center;
  min-width: 38%;
  font-size: calc(var(--size) * 0.38);
  font-weight: 700;
  letter-spacing: -0.08em;
  line-height: 1.05;
  .sign {
    width: calc(var(--size) * 0.27);
  }
}
.suit {
  position: absolute;
  right: 9%;
  bottom: 8%;
  display: flex;
  .sign {
    width: calc(var(--size) * 0.5);
  }
}

.counter,
.text {
  display: flex;
  flex: 0 1 auto;
  gap: 0.35em;
  padding: 0.25em 0.65em;
  border-radius: 0.9em;
  font-size: 0.85em;
}
.counter {
  background: #0c0e1f73;
  box-shadow: inset 0 0 0 1px #fff6e421;
  b {
    color: var(--brass);
    font-size: 1.25em;
    font-variant-numeric: tabular-nums;
  }
  img {
    width: 1.4em;
    height: 1.4em;
  }
}
.text {
  padding-block: 0;
  font-size: 0.92em;
  text-align: center;
  white-space: pre-line;
  overflow-wrap: anywhere;
}
.worded:is([data-target], [data-start]) > .face {
  min-height: 2.5rem;
}
`;var bo=`
.table {
  --height: var(--turnhall-height, max(22rem, 100svh - 10rem));
  --scale: 1;
  /* No usual board or seat has this colour. */
  --hint: #ff8ae6;
  position: relative;
  isolation: isolate;
  display: flex;
  flex-direction: column;
  gap: calc(0.8rem * var(--scale) * var(--scale));
  justify-content: space-between;
  min-height: min(12rem, var(--height));
  max-height: var(--height);
  padding: clamp(0.6rem, 2.5cqi, 1.4rem);
  border-radius: 1.1rem;
  background: var(--felt);
  box-shadow: inset 0 0 0 1px #e9c37426, 0 14px 30px -18px #2b1a0580;
  color: var(--cream);
  line-height: 1.2;
  user-select: none;
  -webkit-user-select: none;
  -webkit-tap-highlight-color: transparent;
  touch-action: manipulation;
  &.with-board {
    gap: 0.45rem;
    min-height: 0;
    padding: clamp(0.4rem, 2cqi, 1.1rem);
  }
  &:has(> .band:only-child) {
    justify-content: center;
  }
  /* See fit.ts. */
  &.sparse[data-fit="roomy"]:not(.with-board) {
    --scale: 1.2;
  }
  &[data-fit="snug"] {
    --scale: 0.86;
  }
  &:is([data-fit="tight"], [data-fit="overgrown"]) {
    --scale: 0.74;
  }
  &[data-fit="overgrown"] {
    max-height: none;
  }
  font-size: calc(1rem * (0.5 + var(--scale) / 2));
}
.shield {
  position: absolute;
  z-index: 9;
  width: 40px;
  height: 40px;
  margin: -20px;
  border-radius: 50%;
}
[data-target],
[data-start] {
  cursor: pointer;
}
[data-stop] {
  outline: none;
}
[data-stop]:focus-visible:not(.group .item),
.group .item:focus-visible > .face {
  outline: 3px solid #9cc0ff;
  box-shadow: 0 0 0 5px #14151d;
}

.band,
.seat {
  display: flex;
  flex-wrap: wrap;
  gap: calc(0.4rem * var(--scale)) calc(0.9rem * var(--scale));
  justify-content: center;
  min-width: 0;
  max-width: 100%;
}
.band {
  --size: calc(clamp(3.3rem, 11cqi, 4.6rem) * var(--scale));
  flex: none;
  justify-content: space-evenly;
  gap: 0.5rem;
  &.far {
    --size: calc(clamp(2.2rem, 7cqi, 3.2rem) * var(--scale));
    align-items: start;
  }
  /* Three rivals share a line, and what each has wraps within its third. */
  &.far:has(.seat:nth-child(3)) .seat {
    flex: 0 1 calc(33.3% - 0.4rem);
    font-size: 0.88em;
  }
  &.near {
    --size: clamp(3.3rem * (0.4 + 0.6 * var(--scale)), 11cqi * var(--scale), 4.6rem);
  }
  .with-board & {
    --size: calc(clamp(2.3rem, 7cqi, 2.8rem) * var(--scale));
  }
}
.near > .seat {
  flex: 1;
}
.zone {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 0.3rem;
  align-items: center;
  max-width: 100%;
  border-radius: 0.6rem;
}
.group {
  justify-content: start;
  .with-board &,
  .near &:not(:has(.card, .vacant)) {
    flex-flow: row wrap;
    gap: 0.2rem 0.5rem;
    justify-content: center;
  }
  /* A sentence, or the player's hand, has a line to itself. */
  .middle &:has(.item:only-child > .text),
  .table:not(.with-board) .near &:has(.fan) {
    flex-basis: 100%;
  }
  &:is([data-last], [data-winning]) {
    background: #e9c37424;
    box-shadow: 0 0 0 0.25rem #e9c37424;
  }
}
.whole {
  position: absolute;
  inset: -0.25rem;
  border: 2px dashed var(--cream);
  border-radius: 0.7rem;
  pointer-events: none;
  &:is([data-chosen], [data-hint]) {
    border: 3px solid var(--brass);
  }
}
.heading {
  display: flex;
  gap: 0.35em;
  align-items: center;
  max-width: 100%;
  color: #d9d3e6;
  font-size: 0.82em;
  font-weight: 600;
  text-align: center;
  overflow-wrap: anywhere;
}
.items {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem;
  align-items: center;
  justify-content: center;
  max-width: 100%;
}
.vacant {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border: 1.5px dashed #fff6e440;
  border-radius: calc(var(--size) * 0.11);
  .with-board & {
    height: var(--size);
  }
}
.group .item {
  display: flex;
  min-width: 0;
  &:has(.piece, .die) {
    --size: calc(clamp(2.5rem, 7cqi, 3rem) * var(--scale));
  }
  &:has(.caption) {
    margin-bottom: 0.95em;
  }
  &:has(.caption):not(:has(.card)) {
    justify-content: center;
    min-width: min(var(--caption) * 0.42em, 6.8em);
  }
  &[data-start] {
    touch-action: pan-x;
  }
  > .face {
    transition: transform 0.12s;
  }
  &[data-target] > :not(.card) {
    box-shadow: 0 0 0 2px #fff6e4b0;
  }
  &[data-last] > .face {
    box-shadow: 0 0 0 2px #171c38, 0 0 0 4px #e9c374a0;
  }
  &[data-winning] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0 1rem 3px var(--brass);
  }
  &[data-hint] > .face {
    outline: 3px dashed var(--hint);
    outline-offset: 1px;
    transform: translateY(-0.3rem);
  }
  &[data-chosen] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0.3rem 0.6rem #0008;
    transform: translateY(-0.6rem);
  }
}
.prompting .group .item[data-target] > .face {
  box-shadow: 0 0 0 3px var(--brass), 0 0 0.8rem 3px var(--brass);
}
/* A picture may be all that tells what a card does. */
.items.few:has(.card img) {
  --size: calc(clamp(4.2rem, 13cqi, 5.5rem) * var(--scale) * var(--scale));
  .table:not(.with-board) & {
    --size: calc(clamp(4.6rem, 15cqi, 6.5rem) * var(--scale));
  }
}
.offering .item:not([data-target], [data-chosen]) > .card {
  filter: brightness(0.62) saturate(0.7);
}
.fan:has(.card) {
  --step: calc(var(--size) * 0.64);
  display: grid;
  grid-template-columns: repeat(var(--count), minmax(0, var(--step)));
  gap: 0.4rem 0;
  /* The last card hangs over its column, and the more so in a crowded hand. */
  padding-right: max(var(--size) - var(--step), var(--size) * 0.52);
  .near &:not(.hidden) {
    margin-top: 0.4rem;
  }
  &:has(.words) {
    --step: calc(var(--size) * 1.06);
    padding: 0;
  }
  &.hidden:not(.offering) {
    --step: calc(var(--size) * min(0.4, 1.5 / var(--count)));
  }
  @container frame (width < 36rem) {
    :is([data-fit="roomy"], [data-fit="overgrown"]) &:is(.offering, :not(.hidden)) {
      grid-template-columns: repeat(var(--columns), minmax(0, var(--step)));
    }
    &:has(.words) {
      display: flex;
      gap: 0.3rem;
    }
  }
}
.pile.deep .card {
  box-shadow: 2px 2px 0 #cfc4ae, 4px 4px 0 #9d937f, 4px 5px 6px #0008;
}
@media (prefers-reduced-motion: reduce) {
  .group .item > .face {
    transition: none;
  }
}
`;function fa(e){let t=new CSSStyleSheet;return t.replaceSync(e),t}var yo;function xo(){return yo??=fa([go,_o,bo,vo,mo].join("")),yo}var ha=2e3,ma=["match","draft","hint","palette","disabled","server"],ga=globalThis.HTMLElement??Object,Ee=class extends ga{static observedAttributes=["disabled","server"];#n=this.attachShadow({mode:"open"});#t;#a;#r;#i="";#s={};#o=!1;#c;#l;constructor(){super(),this.#n.adoptedStyleSheets=[xo()]}get match(){return this.#t}set match(t){t?.revision!==this.#t?.revision&&this.#l?.(),this.#t&&t&&Me(this.#t)!==Me(t)&&(this.#r=void 0),this.#t=t??void 0,this.#e()}get draft(){return this.#r}set draft(t){this.#r=t??void 0,this.#e()}get hint(){return this.#i}set hint(t){this.#i=t??"",this.#e()}get palette(){return this.#s}set palette(t){this.#s=t??{},this.#e()}get disabled(){return this.hasAttribute("disabled")}set disabled(t){this.toggleAttribute("disabled",!!t)}get server(){return this.getAttribute("server")||new URL(import.meta.url).origin}set server(t){this.setAttribute("server",t??"")}connectedCallback(){for(let t of ma.filter(n=>Object.hasOwn(this,n))){let n=this[t];Reflect.deleteProperty(this,t),Reflect.set(this,t,n)}this.inert||(this.#c=co(this.#n)),this.#e()}disconnectedCallback(){this.#c?.()}attributeChangedCallback(){this.#e()}#e(){if(!this.isConnected)return;let[t,n]=[this.#a,this.#t];this.#a=n;let{draft:o,hint:a,palette:r,disabled:i,server:s}=this,l={draft:o,hint:a,palette:r,disabled:i,server:s,sending:this.#o,play:this.#d},u=n&&qt(oo,{key:Me(n),match:n,...l}),d=()=>Gt(u,this.#n),f=Ae(this.#n);t&&n&&Me(t)===Me(n)&&t.scene!==n.scene?un(this.#n,d):d(),f()}#d=async t=>{if(this.#o||this.disabled)return!1;this.#o=!0;let n=new Promise(i=>{this.#l=()=>i(!0),setTimeout(i,ha,!1)}),o=new CustomEvent("move",{detail:t,bubbles:!0,composed:!0}),a=i=>{n=i};this.dispatchEvent(Object.assign(o,{waitUntil:a})),this.#e();let r=await Promise.resolve(n).catch(()=>!1)!==!1;return this.#o=!1,this.#e(),r}},Me=e=>`${e.id} ${e.seat}`;globalThis.customElements&&!customElements.get("turnhall-board")&&customElements.define("turnhall-board",Ee);export{Ee as TurnhallBoard};
