/* Built from clients/web. Third-party licences: licences.txt */
var S,St,ro,K,Ue,Me,Et,xe,Tt,Ze,Ke,ao,ae=Symbol.for("pv"),Se={},Ee=[],io=/^m(i|n|o|s|text|space)$/,Pt=Array.isArray,We=Ee.slice,V=Object.assign;function X(e){e&&e.parentNode&&e.remove()}function Ct(e,t,n){var o,a,r,i={},s=arguments.length;for(r in t)r=="key"?o=t[r]:r=="ref"&&typeof e!="function"?a=t[r]:i[r]=t[r];return s>2&&(i.children=s>3?We.call(arguments,2):n),re(e,i,o,a,null)}function re(e,t,n,o,a){var r={type:e,props:t,key:n,ref:o,__k:null,__:null,__b:0,__e:null,__c:null,constructor:ae,__v:a||++St,__i:-1,__u:0};return!a&&S.vnode&&S.vnode(r),r}function O(e){return e.children}function we(e,t){this.props=e,this.context=t,this.__g=0}function Y(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&Y(e.__,e.__i+1)}function kt(e){(8&e.__g||(e.__g|=8,K.push(e),Me++))&&Ue==S.debounceRendering||((Ue=S.debounceRendering)||queueMicrotask)(Ot)}function Ot(){try{for(var e,t,n,o,a,r,i,s=1;K.length;)if(S.__k&&S.__k(),K.length>s&&K.sort(Et),e=K.shift(),s=K.length,e&&8&e.__g&&(a=e.__P)&&(o=(t=e.__v).__e,r=[],i=[],(n=V({constructor:ae},t)).__v=t.__v+1,S.vnode&&S.vnode(n),Ge(a,n,t,e.__n,a.namespaceURI,32&t.__u?[o]:null,r,o||Y(t),32&t.__u,i),n.__v=t.__v,n.__.__k[n.__i]=n,Dt(r,n,i),t.__=t.__e=null,n.__e!=o))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(l){return l&&(n.__e=l.__e)})}finally{(Me=K.length)&&(Ue||queueMicrotask)(Ot)}}function $t(e,t,n,o,a,r,i,s,l,p,u){var f,h,d,m,v,g,y,b=o.__k||Ee;for(Pt(t)||(t=[t]),l=so(n,t,b,l,g=t.length),f=0;f<g;f++)(d=n.__k[f])!=null&&(h=~d.__i&&b[d.__i]||Se,d.__i=f,y=Ge(e,d,h,a,r,i,s,l,p,u),m=d.__e,(h.ref!=d.ref||8&h.__u)&&(h.ref&&Xe(h.ref,null,d,h),d.ref&&u.push(d.ref,d.__c||m,d)),v=v||m,!(4&d.__u)||d.__v&&l&&l==h.__e&&typeof d.type=="function"?typeof d.type=="function"&&y!==void 0?l=y:m&&(l=m.nextSibling):l=It(d,l,e,!h.__v),h.__&&(h.__=h.__e=null),d.__u&=-21);return n.__e=v,l}function so(e,t,n,o,a){var r,i,s,l,p,u,f,h,d,m=n.length,v=m,g=0,y=0,b=e.__k=Array(a);for(r=0;r<a;r++)(i=t[r])!=null&&typeof i!="boolean"&&typeof i!="function"?(typeof i!="object"||i.constructor===String?i=b[r]=re(null,i):Pt(i)?i=b[r]=re(O,{children:i}):i.constructor===ae&&i.__b?i=b[r]=re(i.type,i.props,i.key,i.ref,i.__v):b[r]=i,l=r+g,i.__=e,i.__b=e.__b+1,s=null,~(p=i.__i=co(i,n,l,v))&&(v--,(s=n[p])&&(s.__u|=2)),s&&s.__v?(i.__u|=16,p==l-1?g--:p==l+1?g++:p!=l&&(p>l?g--:g++,y=1)):(~p||(a>m?g--:a<m&&g++),typeof i.type!="function"&&(i.__u|=4))):b[r]=null;if(y){for(u=[],f=[],r=0;r<a;r++)if((i=b[r])&&16&i.__u){for(g=0,h=u.length;g<h;)u[d=g+h>>1]<i.__i?g=d+1:h=d;u[g]=i.__i,f[r]=g+1}for(g=u.length;r--;)f[r]&&(f[r]==g?g--:b[r].__u|=4)}if(v)for(r=0;r<m;r++)!(s=n[r])||2&s.__u||(s.__e==o&&(o=Y(s)),Ve(s,s));return o}function It(e,t,n,o){var a,r,i,s,l;if(typeof e.type=="function"){if(e.props.__P)return t;if(a=e.__k)for(r=0;r<a.length;r++)(i=a[r])&&(i.__=e,t=It(i,t,n,!1));return t}for(t&&!t.parentNode&&(t=Y(e))&&!t.parentNode&&(t=null),s=e.__e,l=t;l&&l.nodeType==8;)l=l.nextSibling;for(s!=l&&(!o&&n.moveBefore&&s.parentNode?n.moveBefore(s,t):n.insertBefore(s,t||null)),t=s;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function co(e,t,n,o){var a,r=e.key,i=e.type,s=t[n],l=s&&!(2&s.__u);if(s===null&&r==null||l&&r==s.key&&i==s.type)return n;if(o>(l?1:0)){for(a=n-1;a>=0;a--)if((s=t[a])&&!(2&s.__u)&&r==s.key&&i==s.type)return a;for(a=n+1;a<t.length;a++)if((s=t[a])&&!(2&s.__u)&&r==s.key&&i==s.type)return a}return-1}function Mt(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function ye(e,t,n,o,a){var r,i;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof o=="string"&&(e.style.cssText=o=""),o)for(t in o)n&&t in n||Mt(e.style,t);if(n)for(t in n)o&&n[t]===o[t]||Mt(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof o=="function"||(i=Ke[t]||(Ke[t]=lo(t)),(e.__a||(e.__a={}))[t]=Ze,r=t!=(t=t.replace(Tt,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,i,r):e.removeEventListener(t,i,r));else{if(a=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function lo(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[xe]==null)t[xe]=Ze++;else if(t[xe]<this.__a[e])return;return n(S.event?S.event(t):t)}}}function Ge(e,t,n,o,a,r,i,s,l,p){var u,f,h,d,m,v,g,y,b,x,w,k,E,_,T,F,P,D,M=t.type;if(t.constructor!==ae)return null;128&n.__u&&(l=32&n.__u,u=n.__c.__z)&&(t.__u|=l,f=r=[],u.nodeType==8?s=ke(u,r):r.push(u),s=r[0]||s),(u=S.__b)&&u(t);e:if(typeof M=="function"){h=i.length;try{if(y=t.props,b=(u=M.prototype)&&u.render,x=(u=M.contextType)&&o[u.__c],w=u?x?x.props.value:u.__:o,(d=n.__c)?(t.__c=d,2&d.__g&&(d.__g|=1)):(b?t.__c=d=new M(y,w):(t.__c=d=new we(y,w),d.constructor=M,d.render=po),x&&x.sub(d),d.state||(d.state={}),d.__n=o,d.__g|=8,d.__h=[],d.__k=[]),b&&(d.__s||(d.__s=d.state),M.getDerivedStateFromProps&&(d.__s==d.state&&(d.__s=V({},d.__s)),V(d.__s,M.getDerivedStateFromProps(y,d.__s)))),m=d.props,v=d.state,d.__v=t,n.__c){if(y!==m&&b&&!M.getDerivedStateFromProps&&d.componentWillReceiveProps&&d.componentWillReceiveProps(y,w),t.__v==n.__v&&!(8&d.__g)||!(4&d.__g)&&d.shouldComponentUpdate&&d.shouldComponentUpdate(y,d.__s,w)===!1){t.__v!=n.__v&&(d.props=y,d.state=d.__s,d.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function(C){C&&(C.__=t)}),Ee.push.apply(d.__h,d.__k),d.__k=[],d.__h.length&&i.push(d),s=Y(n);break e}d.componentWillUpdate&&d.componentWillUpdate(y,d.__s,w),b&&d.componentDidUpdate&&d.__h.push(function(){d.componentDidUpdate(m,v,g)})}else b&&!M.getDerivedStateFromProps&&d.componentWillMount&&d.componentWillMount(),b&&d.componentDidMount&&d.__h.push(d.componentDidMount);d.context=w,d.props=y,d.__P=e,d.__g&=-5,k=S.__r,E=b?1:25;do d.__g&=-9,k&&k(t),u=d.render(d.props,d.state=d.__s,d.context);while(8&d.__g&&--E);b&&(Ee.push.apply(d.__h,d.__k),d.__k=[]),d.state=d.__s,d.getChildContext&&(o=V({},o,d.getChildContext())),b&&n.__c&&d.getSnapshotBeforeUpdate&&(g=d.getSnapshotBeforeUpdate(m,v)),_=u&&u.type===O&&u.key==null?u.props.children:u,y.__P&&(u=s,a=(e=y.__P).namespaceURI,l=r=null,n.props&&n.props.__P!=e&&(n.__k.some(function(C){C&&Ve(C,C)}),n.__k=null),s=n.__k&&Y(n,0)),s=$t(e,_,t,n,o,a,r,i,s,l,p),y.__P&&(t.__e=null,s=u),t.__u&=-161,f&&f.some(X),d.__h.length&&i.push(d),1&d.__g&&(d.__g&=-4)}catch(C){if(i.length=h,t.__v=null,l||r)if(C&&C.then){if(t.__u|=128|l,r){for(~(P=r.indexOf(s||void 0))||(P=r.length);(D=r[P-1])&&D.nodeType==8;)P--;for(;P<r.length;P++)if(D=r[P])if(r[P]=null,T){if(D==F)break}else{if(D.nodeType!=8)break;D.data.startsWith("$s")&&(F=ke(T=D))}}if(!T){for(;s&&s.nodeType==8&&s.nextSibling;)s=s.nextSibling;T=s}(u=ke(T=t.__c.__z||(t.__c.__z=T)))?(t.__e=T,s=u):t.__e=s,s=s&&s.nextSibling}else r&&r.some(X);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(j){j&&(j.__=t)}),C&&C.then||zt(t),(u=n.__c)&&u.__v!=t&&((t.__c=u).__v=t),S.__e(C,t,n)}}else s=t.__e=uo(n.__e,t,n,o,a,r,i,l,p,e);return(u=S.diffed)&&u(t),s}function ke(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function zt(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(zt))}function Dt(e,t,n){for(var o=0;o<n.length;)Xe(n[o++],n[o++],n[o++]);S.__c&&S.__c(t,e),e.some(function(a){try{e=a.__h,a.__h=[],e.some(function(r){r.call(a)})}catch(r){S.__e(r,a.__v)}})}function uo(e,t,n,o,a,r,i,s,l,p){var u,f,h,d,m,v,g,y,b=n.props||Se,x=t.props,w=t.type;if(w=="svg"?a="http://www.w3.org/2000/svg":w=="math"?a="http://www.w3.org/1998/Math/MathML":a||(a="http://www.w3.org/1999/xhtml"),r){for(u=0;u<r.length;u++)if((m=r[u])&&(w?m.localName==w:m.nodeType==3)){e=m,r[u]=null;break}}if(!e){if(y=p.ownerDocument||document,!w)return y.createTextNode(x);e=y.createElementNS(a,w,x.is?x:p),s&&(S.__m&&S.__m(t,r),s=!1),r=null}if(w){if(p=w=="template"&&e.content||e,r=w=="textarea"&&x.defaultValue!=null?null:r&&We.call(p.childNodes),!s&&r)for(b={},u=0;u<e.attributes.length;u++)b[(m=e.attributes[u]).name]=m.value;for(u in b)m=b[u],u=="dangerouslySetInnerHTML"?h=m:u=="children"||u in x||u=="value"&&"defaultValue"in x||u=="checked"&&"defaultChecked"in x||ye(e,u,null,m,a);for(u in x)m=x[u],u=="children"?d=m:u=="dangerouslySetInnerHTML"?f=m:u=="value"?v=m:u=="checked"?g=m:s&&typeof m!="function"||b[u]===m||ye(e,u,m,b[u],a);f?(s||h&&(f.__html==h.__html||f.__html==e.innerHTML)||(e.innerHTML=f.__html),t.__k=[]):(h&&(e.textContent=""),(w=="foreignObject"||a=="http://www.w3.org/1998/Math/MathML"&&io.test(w))&&(a="http://www.w3.org/1999/xhtml"),$t(p,d,t,n,o,a,r,i,r?r[0]:n.__k&&Y(n,0),s,l),r&&r.some(X)),s&&w!="textarea"||(u="value",w=="progress"&&v==null?e.removeAttribute(u):v==null||v===e[u]&&(w!="progress"||v)||ye(e,u,v,b[u],a),u="checked",g!=null&&g!=e[u]&&ye(e,u,g,b[u],a))}else b===x||s&&e.data==x||(e.data=x);return e}function Xe(e,t,n,o){try{typeof e=="function"?t?t.__x=e(t)||1:o&&(o=o.__c||o.__e)&&(t=o.__x)&&(o.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(a){S.__e(a,n)}}function Ve(e,t,n){var o,a,r,i;if(S.unmount&&S.unmount(e),!(o=e.ref)||o.current&&o.current!=e.__e||Xe(o,null,t,e),o=e.__c){if(o.componentWillUnmount)try{o.componentWillUnmount()}catch(s){S.__e(s,t)}o.__P=o.__n=null}if(o=e.__k)for(i=0;i<o.length;i++)o[i]&&Ve(o[i],t,typeof e.type!="function"||n&&!e.props.__P);n||((o=e.__c)&&(o=o.__z)&&(a=ke(o,r=[]))&&(o==e.__e&&r.some(X),X(a),X(o)),X(e.__e)),e.__e=e.__c=e.__=null}function po(e,t,n){return this.constructor(e,n)}function Ft(e,t){var n,o,a,r;S.__&&S.__(e,t),t.nodeType==9&&(t=t.documentElement),o=(n=e&&32&e.__u)?null:t.__k,t.__k=re(O,{children:[e]}),a=[],r=[],Ge(t,t.__k,o||Se,Se,t.namespaceURI,o?null:t.firstChild?We.call(t.childNodes):null,a,o?o.__e:t.firstChild,n,r),Dt(a,t.__k,r),t.__k.props.children=null}S={__e:function(e,t,n,o){for(var a,r,i;t=t.__;)if((a=t.__c)&&(t=a.__v)&&!(1&a.__g)){a.__g|=4;try{if((i=(r=a.constructor)&&r.getDerivedStateFromError)&&a.setState(r.getDerivedStateFromError(e)),a.componentDidCatch&&(a.componentDidCatch(e,o||{}),i=1),i&&8&a.__g)return void(a.__g|=2)}catch(s){e=s}}throw Me=0,e}},St=0,ro=function(e){return e!=null&&e.constructor===ae},we.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=V({},this.state)),typeof e=="function"&&(e=e(V({},n),this.props)),e&&(V(n,e),this.__v&&(t&&this.__k.push(t),kt(this)))},we.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),kt(this))},we.prototype.render=O,K=[],Me=0,Et=function(e,t){return e.__v.__b-t.__v.__b},xe=Symbol(),Tt=/(PointerCapture)$|Capture$/i,Ze=0,Ke={},ao=0;var jt,I,Rt,Ye=Object.is,Te=0,Ut=[],Pe=[],$=S,Lt=$.__r,Ht=$.diffed,At=$.__c,Bt=$.unmount;function se(e){var t=jt++;$.__h&&$.__h(I,t,Te||e),Te=0;var n=I.__H||(I.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function Q(e){return Te=1,fo(Gt,e)}function fo(e,t,n){var o,a=se(2);return a.t=e,a.__c||(a.__=[n?n(t):Gt(void 0,t),function(r){var i=(a.__N||a.__)[0],s=a.t(i,r);Ye(i,s)||(a.__N=[s,a.__[1]],a.__c.setState({}))}],a.__c=I,I.__f||(I.__f=!0,I.shouldComponentUpdate=(o=I.shouldComponentUpdate,function(r,i,s){var l=this.__H;if(!l)return!0;var p=!1,u=this.props!=r;if(l.__.some(function(h){h.__N&&(p=!0,Ye(h.__[0],h.__N[0])||(u=!0))}),o){var f=o.call(this,r,i,s);return p?f||u:f}return!p||u}))),a.__}function Kt(e,t){var n=se(3);!$.__s&&et(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,I.__H.__h.push(n))}function Z(e,t){var n=se(4);!$.__s&&et(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,I.__h.push(n))}function z(e){return Te=5,Je(function(){return{current:e}},[])}function Je(e,t){var n=se(7);return et(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function Zt(){for(var e=se(11),t=I.__v;!e.__;){var n=t.__c||t,o=n.__m||!t.__&&(n.__m=["P0",0]);o&&(e.__=o[0]+"-"+o[1]++),t=t.__}return e.__}function Wt(e){for(var t,n=[],o=function(){try{ie(t)}catch(a){e?$.__e(a,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw a},n.push(t))}};t=Pe.shift();)o();Pe=n}function ho(){var e;do for(Wt(1);e=Ut.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(ie),t.__h.some(Qe),t.__h=[]}catch(n){t.__h=[],$.__e(n,e.__v)}}while(Pe.length)}$.__k=Wt,$.__r=function(e){Lt&&Lt(e);var t=e.__c,n=t.__H;n&&(I==t?t.__h=[]:(n.__h.some(ie),n.__h.some(Qe)),n.__h=[],n.__.some(function(o){o.__N&&(o.__=o.__N),o.u=o.__N=void 0})),I=t,jt=0},$.diffed=function(e){Ht&&Ht(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&qt(Ut.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),I=null},$.__c=function(e,t){t.some(function(n){try{n.__h.some(ie),n.__h=n.__h.filter(function(o){return!o.__||Qe(o)})}catch(o){n.__h=[function(){throw o}]}}),At&&At(e,t)},$.unmount=function(e){Bt&&Bt(e);var t,n,o=e.__c;o&&o.__H&&(o.__H.__.some(function(a){try{if(a.__P&&a.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}a.__P=n,qt(Pe.push(a))}else ie(a)}catch(r){t=r}}),o.__H=void 0,t&&$.__e(t,o.__v))};var Nt=typeof requestAnimationFrame=="function";function mo(e){var t=function(){clearTimeout(n),Nt&&cancelAnimationFrame(o),setTimeout(e)},n=setTimeout(t,35),o=Nt&&requestAnimationFrame(t)}function qt(e){e!=1&&Rt==$.requestAnimationFrame||((Rt=$.requestAnimationFrame)||mo)(ho)}function ie(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Qe(e){e.__c=e.__()}function et(e,t){return!e||e.length!=t.length||t.some(function(n,o){return!Ye(n,e[o])})}function Gt(e,t){return typeof t=="function"?t(e):t}import{MatchStatus as Sr}from"./turnhall.js";var go=e=>e.charAt(0).toUpperCase()+e.slice(1),Xt=(e,t)=>`${e} ${t}${e===1?"":"s"}`,A=e=>go(e.replaceAll("_"," "));function Vt(e){let t=[...e].sort((n,o)=>o.length-n.length).map(n=>n.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"));return new RegExp(`(${t.join("|")})`,"g")}var _o=Symbol.for("pv"),vo=0;function c(e,t,n,o,a,r){t||(t={});var i,s,l=t;if("ref"in l&&typeof e!="function")for(s in l={},t)s=="ref"?i=t[s]:l[s]=t[s];var p={type:e,props:l,key:n,ref:i,__k:null,__:null,__b:0,__e:null,__c:null,constructor:_o,__v:--vo,__i:-1,__u:0};return(a||r)&&(p.__source=a,p.__self=r),S.vnode&&S.vnode(p),p}var tt=120,bo=24,Yt=!1;function yo(e){Yt=e.currentTarget.open}function Qt(e){let{match:t,moves:n,taps:o,hint:a,disabled:r,chosen:i,children:s}=e,[l,p]=Q(""),u=new Set(o.filter(_=>_.ids.length>0).map(_=>_.notation)),f=new Map(o.filter(_=>_.label).map(_=>[_.notation,_.label])),h=n.filter(({notation:_})=>!u.has(_)).map(({notation:_})=>({notation:_,label:f.get(_)??""})),d=l.trim().toLowerCase(),m=h.filter(_=>`${_.notation}
${_.label}`.toLowerCase().includes(d)),{seat:v=-1}=t,g=!r&&(t.toMove.includes(v)||t.mayMove.includes(v)),y=g&&t.legalMovesPartial&&t.forms.length===0,b=z(!0);b.current&&=t.forms.length===0&&!t.timerDeadline&&t.mayMove.length===0;let x=b.current&&!t.scene||y||l!==""&&!b.current||h.length>bo;async function w(_){await e.send(_)&&p(T=>T===l?"":T)}function k(_){_.preventDefault(),w(l)}let E=c("form",{class:"joined",onSubmit:k,children:[c("label",{class:"field",children:["Type a move",c("input",{required:!0,value:l,placeholder:n[0]?.notation,autocomplete:"off",autocapitalize:"none",spellcheck:!1,onInput:_=>p(_.currentTarget.value)})]}),c("button",{type:"submit",class:"primary","aria-disabled":!g,children:"Play"})]});return c("div",{class:`controls ${t.scene?"":"panel"}`,children:[t.scene&&c(xo,{...e,hasButtons:h.length>0}),x&&E,s,m.length>0&&i.length===0&&c(Jt,{name:"Legal moves",moves:m,hint:a,send:w}),m.length>tt&&c("small",{children:["Type to find ",Xt(m.length-tt,"more move"),"."]}),y&&c("small",{children:"There are more legal moves than can be listed. You may type any of them."}),!x&&b.current&&c("details",{open:Yt,onToggle:yo,children:[c("summary",{children:"Type instead"}),E]})]})}function xo(e){let{chosen:t,narrowed:n,hint:o,send:a,cancel:r,hasButtons:i}=e,{complete:s,goesOn:l,next:p}=n,u="";return s.length>0&&l?u="Tap on, or play this now.":s.length>0?u=s.length>1?"Which move?":"Tap again to play.":t.length>0?u=`Chosen: ${t.join(" \u2192 ")}`:p.size>0&&!i&&(u="Tap to make your move."),c("div",{class:"prompt",children:[c("p",{"aria-live":"polite",children:u}),s.length>0&&c(Jt,{name:"Which move?",moves:s,hint:o,send:a,asked:!0}),t.length>0&&c("button",{type:"button",class:"quiet",onClick:r,children:"Cancel"})]})}function Jt({name:e,moves:t,hint:n,send:o,asked:a}){return c("ul",{class:`row moves ${a?"asked":""}`,"aria-label":e,children:t.slice(0,tt).map(({notation:r,label:i})=>c("li",{children:c("button",{type:"button",class:`${a?"primary":""} ${r===n?"hinted":""}`,"data-move":r,onClick:()=>o(r),children:i||r})},r))})}import{OptionType as rn}from"./turnhall.js";import{OptionType as te}from"./turnhall.js";function en(e,t){return tn(e,t,[]).map(n=>t[n])}function tn(e,t,n){let o=new Set([...n,...t.keys()]);return(e.startsWith("[")?JSON.parse(e):[]).flatMap(r=>{let i=[...o].find(s=>t[s]===r);return i!==void 0&&o.delete(i)?i:[]})}function nt(e,{minValue:t,maxValue:n}){return t===n?`${e} of ${n} chosen`:`${e} chosen; pick ${t===0?"up":t} to ${n}`}function nn({option:e,value:t,onChange:n}){let{choices:o,maxValue:a}=e,r=z([]),i=tn(t,o,r.current),s=a!==1&&i.length>=a;function l(p){if(i.includes(p))r.current=i.filter(u=>u!==p);else{if(s)return;r.current=a===1?[p]:[...i,p]}n(JSON.stringify(r.current.map(u=>o[u])))}return c("fieldset",{class:"field wide pick","aria-label":A(e.name),children:[c("p",{children:[A(e.name)," ",c("small",{"aria-live":"polite",children:nt(i.length,e)})]}),c("div",{class:"row","data-repeatable":!0,children:o.map((p,u)=>c("button",{type:"button","aria-pressed":i.includes(u),"aria-disabled":s&&!i.includes(u),onClick:()=>l(u),children:e.labels[u]||p}))}),c("small",{children:e.help})]})}function ne(e,t){let n=Object.hasOwn(t,e.name)?t[e.name]:void 0;return e.type===te.PICK?JSON.stringify(en(n??e.defaultValue,e.choices)):n===void 0?e.defaultValue:e.type===te.CHOICE&&!e.choices.includes(n)?"":n}function on({options:e,entered:t,onChange:n}){return e.length===0?null:c("div",{class:"option-fields",children:e.map(o=>c(wo,{option:o,value:ne(o,t),onChange:a=>n({...t,[o.name]:a})},o.name))})}function wo(e){let{option:t,value:n,onChange:o}=e,a=A(t.name);switch(t.type){case te.PICK:return c(nn,{...e});case te.NUMBER:return c(ko,{...e});case te.FLAG:return c(Mo,{label:a,help:t.help,checked:n==="true",onChange:r=>o(String(r))});case te.CHOICE:return c("label",{class:"field",children:[a,c("select",{value:n,required:!t.choices.includes(""),onChange:r=>o(r.currentTarget.value),children:[!t.choices.includes(n)&&c("option",{value:"",children:"Choose again"}),t.choices.map(r=>c("option",{value:r,children:r},r))]}),c("small",{children:t.help})]});default:return c("label",{class:"field wide",children:[a,c("input",{value:n,autocomplete:"off",spellcheck:!1,onInput:r=>o(r.currentTarget.value)}),c("small",{children:t.help})]})}}function ko({option:e,value:t,onChange:n}){let{minValue:o,maxValue:a}=e,[r,i]=[Zt(),A(e.name)],s=(l,p,u)=>{let f=String(Math.min(a,Math.max(o,Math.round(Number(t))+u)));return c("button",{type:"button",tabIndex:-1,"data-repeatable":!0,"aria-label":`${p} ${i}`,"aria-disabled":f===t,onClick:()=>n(f),children:l})};return c("div",{class:"field",children:[c("label",{for:r,children:i}),c("div",{class:"stepper",children:[s("\u2212","Lower",-1),c("input",{id:r,type:"number",required:!0,min:o,max:a,value:t,"aria-describedby":`${r}-help`,onInput:l=>n(l.currentTarget.value)}),s("+","Raise",1)]}),c("small",{id:`${r}-help`,children:e.help})]})}function Mo({label:e,help:t,checked:n,onChange:o}){return c("label",{class:"check wide",children:[c("input",{type:"checkbox",checked:n,onChange:a=>o(a.currentTarget.checked)}),e,c("small",{children:t})]})}var ce=({fields:e})=>e.length===1&&e[0]?.type===rn.TEXT,W=(e,t)=>JSON.parse(ne(e,t));function an(e,t,n,o,a){let[r,i]=Q(new Map),[s,l]=Q(),p=k=>r.get(k.name)??{},u=(k,E)=>i(_=>new Map(_).set(k.name,E(_.get(k.name)??{})));Z(()=>{if(!a?.form)return;let{name:k,values:E}=a.form;i(_=>new Map(_).set(k,E)),l(k)},[a]);let f=({type:k,choices:E})=>k===rn.PICK&&E.length>0&&E.every(_=>n.has(_)),h=k=>f(k)&&o.some(E=>E.ids.some(_=>k.choices.includes(_))),d=e.filter(k=>!ce(k)),[m,...v]=d,g=m&&v.length===0&&(!t||m.fields.length<=1)&&!m.fields.some(h),y=g?m:d.find(k=>k.name===s),b=y?p(y):{},x=y?.fields.filter(f)??[];function w(k){let E=k.find(P=>x.some(D=>D.choices.includes(P)));if(!y||E===void 0)return!1;let _=x.filter(P=>P.choices.includes(E)),T=_.find(P=>W(P,b).includes(E))??_.find(P=>W(P,b).length<P.maxValue)??_[0],F=JSON.stringify(So(T,W(T,b),E));return u(y,P=>({...P,[T.name]:F})),!0}return{open:y,closable:!g,setOpen:k=>l(k?.name),of:p,revise:u,tapped:x,pickable:x.flatMap(k=>{let E=W(k,b);return k.maxValue>1&&E.length>=k.maxValue?E:k.choices}),picked:x.flatMap(k=>W(k,b)),pick:w}}function So({choices:e,maxValue:t},n,o){let a=r=>r.filter(i=>i===o).length;return a(n)<a(e)&&n.length<t?[...n,o]:t===1&&!n.includes(o)?[o]:n.filter(r=>r!==o)}import{form as Eo,OptionType as To}from"./turnhall.js";var Po=1e3;function sn({forms:e,drafts:t,play:n}){let o=z(!1),{open:a}=t,r=e.filter(l=>!ce(l)&&l!==a);async function i(l){if(o.current)return;let p=l.fields.map(m=>[m.name,ne(m,t.of(l))]),[u="",f=""]=p[0]??[],h=ce(l);if(h&&!f.trim())return;h&&t.revise(l,()=>({[u]:""})),o.current=!0;let d=await n(Eo(l.name,Object.fromEntries(p)));o.current=!1,d&&!h&&(t.revise(l,()=>({})),t.setOpen(void 0)),!d&&h&&t.revise(l,m=>({[u]:m[u]?`${f} ${m[u]}`:f}))}let s=l=>({form:l,drafts:t,onSubmit:p=>{p.preventDefault(),i(l)}});return c(O,{children:[e.filter(ce).map(l=>c(Co,{...s(l)},l.name)),a&&c(Oo,{...s(a)},a.name),r.length>0&&c("div",{class:"row moves",children:r.map(l=>c("button",{type:"button",onClick:()=>t.setOpen(l),children:[A(l.name),"\u2026"]},l.name))})]})}function Co({form:e,drafts:t,onSubmit:n}){let[o]=e.fields;if(!o)return null;let a=A(e.name);return c("form",{class:"joined","aria-label":a,onSubmit:n,children:[c("input",{"aria-label":a,placeholder:e.help||o.help,value:ne(o,t.of(e)),maxLength:Po,autocomplete:"off",enterkeyhint:"send",onInput:({currentTarget:{value:r}})=>t.revise(e,()=>({[o.name]:r}))}),c("button",{type:"submit",onMouseDown:r=>r.preventDefault(),children:a})]})}function Oo({form:e,drafts:t,onSubmit:n}){let[o,a]=[A(e.name),t.of(e)],r=e.fields.some(s=>s.type===To.PICK&&W(s,a).length<s.minValue),i=e.help&&e.fields.length===1&&t.tapped.length===1;return c("form",{class:"move-form","aria-label":o,onSubmit:n,children:[e.help&&!i&&c("small",{children:e.help}),c(on,{options:e.fields.filter(s=>!t.tapped.includes(s)),entered:a,onChange:s=>t.revise(e,()=>s)}),c("div",{class:"row",children:[t.tapped.map(s=>c("p",{class:"field","aria-live":"polite",children:[i?e.help:`Tap the ${s.name.replaceAll("_"," ")}.`,c("small",{children:nt(W(s,a).length,s)})]},s.name)),c("button",{type:"submit",class:"primary","aria-disabled":r,children:o}),t.closable&&c("button",{type:"button",class:"quiet",onClick:()=>t.setOpen(void 0),children:"Cancel"})]})]})}var Ce="[data-stop]",$o={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function ln(e){for(let t of e.querySelectorAll(".zone")){let n=[...t.querySelectorAll(Ce)],o=n.find(i=>i.hasAttribute("data-target")),r=n.find(i=>i.hasAttribute("data-visited"))??o??(t.matches(".board")?n[0]:void 0);for(let i of n){let s=i===r?"0":"-1";i.getAttribute("tabindex")!==s&&i.setAttribute("tabindex",s)}}}function dn(e){let t=e.target.closest(Ce),n=[...t?.closest(".zone")?.querySelectorAll(Ce)??[]],o=$o[e.key];if(!t||!(o||e.key==="PageDown"||e.key==="PageUp"))return;e.preventDefault(),e.key==="PageUp"&&n.reverse();let a=n.indexOf(t),r=[...n.slice(a+1),...n.slice(0,a)],i=o?Io(t,r,o):r.find(s=>s.hasAttribute("data-target"));if(i){for(let s of n)s.toggleAttribute("data-visited",s===i);t.tabIndex=-1,i.tabIndex=0,i.focus()}}function Io(e,t,[n,o]){let a=cn(e);return t.flatMap(i=>{let s=cn(i),[l,p]=[s.x-a.x,s.y-a.y],[u,f]=[l*n+p*o,Math.abs(l*o+p*n)];return u>2?[{stop:i,cost:u+2.5*f}]:[]}).sort((i,s)=>i.cost-s.cost)[0]?.stop}function cn(e){let{x:t,y:n,width:o,height:a}=e.getBoundingClientRect();return{x:t+o/2,y:n+a/2}}function Oe(e){let t=a=>e.querySelector(a),n=e.activeElement;if(!n?.matches(":focus-visible"))return()=>{};let o=t(".asked");return()=>{!o&&!t("[data-target]")&&t(".asked")?t(".asked button")?.focus():(!n.isConnected||n.matches(".frame"))&&((n.matches("input")?t(".controls input"):null)??t(`${Ce}[data-target]`)??t(".controls button")??t(".frame"))?.focus({preventScroll:!0})}}import{ItemKind as un}from"./turnhall.js";function J({scene:e,marks:t},n,o=[]){let a=[n,...o.map(i=>i.id)],r=i=>a.some(i)?"":void 0;return{"data-id":n,"data-target":r(i=>t.targets.has(i)),"data-start":r(i=>t.starts.has(i)),"data-chosen":r(i=>t.chosen.has(i)),"data-hint":r(i=>t.hinted.includes(i)),"data-last":r(i=>e.lastMove.includes(i)),"data-winning":r(i=>e.winning.includes(i))}}function ee(e,t,n,o=[]){let a=J(e,t,o),r=s=>a[s]!==void 0,i=[r("data-target")&&"can be chosen",r("data-hint")&&"hint",r("data-last")&&"last move",r("data-winning")&&"winning"];return{...a,"data-stop":"",role:"button","aria-label":[n,...i].filter(Boolean).join(", "),"aria-disabled":!(r("data-target")||r("data-start")||r("data-chosen"))||void 0,"aria-pressed":r("data-chosen")||void 0}}var le=e=>e.kind!==un.UNSPECIFIED&&e.kind in un,ot=({label:e,items:t})=>[e,...t.filter(le).map(n=>n.label)].join(", ");function pn(e){let t=new Map;for(let n of e?.zones??[]){for(let{id:o,label:a}of[n,...n.links,...n.items])t.set(o,a);for(let o of n.places)for(let{id:a}of[o,...o.items])t.set(a,ot(o))}return t}import{ItemKind as Mn,ZoneKind as H}from"./turnhall.js";var fn=["#3d9be9","#f2a51a","#22b88a","#e8608f","#9b7bf0","#e2593b","#a9c93a","#4fd0dd"],zo="#e9dcc0",rt=["M0-42a42 42 0 1 0 0 84 42 42 0 0 0 0-84z","M-6-44q6-6 12 0L44-6q6 6 0 12L6 44q-6 6-12 0L-44 6q-6-6 0-12z","M-6-43q6-9 12 0L45 25q5 11-7 11h-76q-12 0-7-11z","M-28-37h56q9 0 9 9v56q0 9-9 9h-56q-9 0-9-9v-56q0-9 9-9z","M0-46L14-19 45-14 23 9 28 40 0 26-28 40-23 9-45-14-14-19z","M-16-42h32v26h26v32H16v26h-32V16h-26v-32h26z","M-6 43q6 9 12 0L45-25q5-11-7-11h-76q-12 0-7 11z","M-23-39h46L45 0 23 39h-46L-45 0z"],$e=rt[0],Do=4.5;function hn({colours:e}){let[t,n,o]=e,a=t&&n&&!o&&Fo(t,n)>=Do,r=i=>e[i]??fn[i%fn.length];return{colour:(i,s)=>s||(i===void 0?zo:r(i)),shape:i=>i===void 0||a?void 0:rt[i%rt.length]}}var de=e=>at(e)<.18,Ie=e=>({"--colour":e,"--on-colour":de(e)?"#fff6e4":"#231f2e"});function Fo(e,t){let[n,o]=[at(e)+.05,at(t)+.05];return Math.max(n/o,o/n)}function at(e){let t=n=>(Number.parseInt(e.slice(n,n+2),16)/255)**2.2;return .2126*t(1)+.7152*t(3)+.0722*t(5)}import{ZoneKind as Ro}from"./turnhall.js";var Lo=Math.sqrt(3)/2,Ho=2/Math.sqrt(3);function G(e,{x:t,y:n,width:o,height:a}){return e.kind!==Ro.HEXES?{x:t,y:n,width:o,height:a}:{x:t,y:n*Lo,width:o,height:a*Ho}}var B=({x:e,y:t,width:n,height:o})=>({x:e+n/2,y:t+o/2});function mn(e){if(e.length===0)return{x:0,y:0,width:1,height:1};let[t,n]=[Math.min(...e.map(r=>r.x)),Math.min(...e.map(r=>r.y))],o=Math.max(...e.map(r=>r.x+r.width)),a=Math.max(...e.map(r=>r.y+r.height));return{x:t,y:n,width:o-t,height:a-n}}var U=({x:e,y:t,width:n,height:o},a)=>({x:e-a,y:t-a,width:n+2*a,height:o+2*a}),it=(e,t)=>({left:`${(e.x-t.x)/t.width*100}%`,top:`${(e.y-t.y)/t.height*100}%`,width:`${e.width/t.width*100}%`,height:`${e.height/t.height*100}%`});function gn(e){let t=[...e].sort((r,i)=>r.x-i.x||r.y-i.y),[n,o]=[t[0],t.at(-1)];if(!n||!o||e.length<3)return;let a=({x:r,y:i})=>Math.abs((r-n.x)*(o.y-n.y)-(i-n.y)*(o.x-n.x));return e.every(r=>a(r)<.01)?[n,o]:void 0}import{ItemKind as ct,ZoneKind as yn}from"./turnhall.js";import{ItemKind as N}from"./turnhall.js";var R=(e,t,n)=>`M${e-n} ${t}a${n} ${n} 0 1 0 ${2*n} 0a${n} ${n} 0 1 0 ${-2*n} 0z`,ue="M22 89v-5q0-7 8-7h40q8 0 8 7v5z",Ao={shapes:["M46.5 7h7v7h7v7h-7v12h-7V21h-7v-7h7z","M50 28c7 0 10 6 9 13l-9 20-9-20c-1-7 2-13 9-13z","M31 77c0-11-17-16-17-29 0-9 7-14 15-14 10 0 17 8 21 19 4-11 11-19 21-19 8 0 15 5 15 14 0 13-17 18-17 29z",ue],lines:"M50 55v12M34 69q16-4 32 0"},Bo={shapes:["M30 77L14 32l18 22-1-33 13 30 6-35 6 35 13-30-1 33 18-22-16 45z",R(13,29,5)+R(30,18,5)+R(50,13,5)+R(70,18,5)+R(87,29,5),ue],lines:"M33 68q17-5 34 0"},No={shapes:["M30 77l4-37h32l4 37z","M26 16h11v8h7.5v-8h11v8H63v-8h11v18l-8 8H34l-8-8z",ue],lines:"M33 34h34M36 69h28"},qo={shapes:["M33 77q6-5 7-13h20q1 8 7 13z","M50 19c11 9 20 19 20 30 0 7-4 12-9 15H39c-5-3-9-8-9-15 0-11 9-21 20-30z",R(50,15,5.5),"M37 61h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0-7z",ue],lines:"M50 35v17M42 43h16"},jo={shapes:["M31 77c0-13 14-17 17-30-5 4-11 4-15 7-3 3-5 7-10 5-5-1-10-5-8-11 4-8 9-13 12-20 2-4 5-6 8-7l1-11 10 9c23 1 33 24 29 58z",ue],lines:"M35 32l-1.5 2.5M21 50l1-1M54 28c11 7 14 22 13 41"},Uo={shapes:["M33 78c7-7 10-16 10-27h14c0 11 3 20 10 27z",R(50,32,12.5),"M38 44h24a4 4 0 0 1 0 8H38a4 4 0 0 1 0-8z","M26 89v-5q0-7 8-7h32q8 0 8 7v5z"],lines:""},_n=new Map([..."\u2654\u2655\u2656\u2657\u2658\u2659\u265A\u265B\u265C\u265D\u265E\u265F"].map((e,t)=>[e,[Ao,Bo,No,qo,jo,Uo][t%6]])),Ko="M27 27l46 46M73 27L27 73",Zo=R(50,50,26),vn=new Map([["\u2715",Ko],["\u25EF",Zo]]),bn=new Map([["\u2660","M50 4C38 24 9 38 9 59c0 20 26 26 37 9-1 13-5 21-12 27h32c-7-6-11-14-12-27 11 17 37 11 37-9C91 38 62 24 50 4z"],["\u2665","M50 94C38 74 6 56 6 32 6 6 42 1 50 28 58 1 94 6 94 32c0 24-32 42-44 62z"],["\u2666","M50 3Q66 30 87 50 66 70 50 97 34 70 13 50 34 30 50 3z"],["\u2663",`${R(50,26,21)}${R(26,59,21)}${R(74,59,21)}M42 42l4 24q0 20-12 29h32q-12-9-12-29l4-24z`],["\u2605","M50 4l14 30 33 4-24 23 6 33-29-16-29 16 6-33L3 38l33-4z"],["\u{1F451}","M14 68L4 24l27 20L50 10l19 34 27-20-10 44zM14 75h72v11H14z"]]),st=e=>e.replace(/\ufe0e|\ufe0f/g,"");var Wo="#c22a26",Go="#231f2e",Xo=["","4","26","246","0268","02468","023568"],ze=e=>e.kind===N.CARD&&!e.glyph&&!e.picture&&!e.caption;function fe({item:e,drawing:t,copy:n}){let{kind:o,owner:a,glyph:r,picture:i,caption:s,colour:l,count:p}=e,[u,f]=nr[o]??[];if(!f)return null;let h=(o===N.PIECE||o===N.CARD)&&n===void 0,d=o===N.DIE?p:"";return c("span",{class:`face ${u} ${ze(e)?"down":""} ${h&&p===0?"none":""}`,style:Ie(t.paint.colour(a,l)),"data-item":n?`${e.id}/${n}`:e.id,"data-look":[o,o===N.CARD||a,r,i,l,d,s],children:[c(f,{item:e,drawing:t}),h&&p!==void 0&&p!==1&&c("b",{class:"count",children:p})]})}function Vo({item:e,drawing:t}){return c(O,{children:[e.picture?c(De,{item:e,drawing:t}):Yo(e,t),e.picture&&c(q,{owner:e.owner,drawing:t}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function Yo(e,{paint:t}){let n=st(e.glyph),[o,a,r]=[_n.get(n),vn.get(n),t.shape(e.owner)],i=de(t.colour(e.owner,e.colour))?"dark":"light";if(o)return c("svg",{class:`figure ${i}`,viewBox:"0 0 100 100","aria-hidden":"true",children:[o.shapes.map(l=>c("path",{d:l})),c("path",{class:"lines",d:o.lines}),r&&c("path",{class:"emblem",d:r,transform:"translate(84 84) scale(.28)"})]});if(a)return c("svg",{class:"stroke",viewBox:"0 0 100 100","aria-hidden":"true",children:[c("path",{class:"under",d:a}),c("path",{d:a})]});let s=n&&r||$e;return c(O,{children:[c("svg",{class:`disc ${i}`,viewBox:"-50 -50 100 100","aria-hidden":"true",children:[c("path",{class:"side",d:s,transform:"translate(0 3)"}),c("path",{class:"top",d:s,transform:"translate(0 -2)"}),!n&&r&&c("path",{class:"groove",d:r,transform:"translate(0 -2) scale(.55)"}),s===$e&&c("path",{class:"shine",d:"M-31-15a33 33 0 0 1 20-18"})]}),n&&c(pe,{text:n})]})}function Qo({item:e,drawing:t}){if(ze(e))return c(q,{owner:e.owner,drawing:t});let n=st(e.glyph),[,o,a]=n.match(/^([^♠♥♦♣]{1,2})([♠♥♦♣])$/)??[],r=e.colour||(/[♥♦]/.test(n)?Wo:Go),i=Math.max(...e.caption.split(/\s/).map(s=>s.length));return c(O,{children:[o&&e.caption&&c("span",{class:"caption",children:e.caption}),c("span",{class:"print",style:{color:r,"--word":i},children:[e.picture?c(De,{item:e,drawing:t}):o&&a?c(O,{children:[c("span",{class:"index",children:[o,c(pe,{text:a})]}),c("span",{class:"suit",children:c(pe,{text:a})})]}):n&&c(pe,{text:n}),!o&&e.caption&&c("span",{class:"words",children:e.caption}),c(q,{owner:e.owner,drawing:t})]})]})}function Jo({item:e,drawing:t}){let n=e.glyph||e.picture?void 0:Xo[e.count??-1];return c(O,{children:[e.picture&&c(De,{item:e,drawing:t}),n?c("svg",{viewBox:"-1 -1 4 4","aria-hidden":"true",children:[...n].map(Number).map(o=>c("circle",{cx:o%3,cy:Math.floor(o/3),r:.37}))}):!e.picture&&c(pe,{text:e.glyph||String(e.count??"?")}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function er({item:e,drawing:t}){return c(O,{children:[c(q,{owner:e.owner,drawing:t}),e.picture?c(De,{item:e,drawing:t}):e.glyph,c("b",{children:e.count}),e.caption&&c("span",{children:e.caption})]})}function tr({item:e,drawing:t}){return c(O,{children:[c(q,{owner:e.owner,drawing:t}),e.caption]})}var nr={[N.PIECE]:["piece",Vo],[N.CARD]:["card",Qo],[N.DIE]:["die",Jo],[N.COUNTER]:["counter",er],[N.TEXT]:["text",tr]};function pe({text:e}){let t=bn.get(e);return t?c("svg",{class:"sign",viewBox:"0 0 100 100","aria-hidden":"true",children:c("path",{d:t})}):c("span",{class:"glyph",style:{"--letters":[...e].length},children:e})}function De({item:e,drawing:t}){return c("img",{src:t.server.replace(/\/$/,"")+e.picture,alt:"",draggable:!1})}function q({owner:e,drawing:t}){if(e===void 0)return null;let{paint:n}=t;return c("svg",{class:"seat-mark",viewBox:"-50 -50 100 100","aria-hidden":"true",children:c("path",{d:n.shape(e)??$e,fill:n.colour(e)})})}var or=9;function xn({zone:e,drawing:t}){let n=e.items.filter(le),o={[yn.FAN]:"fan",[yn.PILE]:"pile"}[e.kind]??"line",a=o==="pile"?n.slice(-1):n,{targets:r,starts:i,chosen:s}=t.marks,l=a.filter(({id:d})=>r.has(d)||i.has(d)||s.has(d)),p=l.length>0,u=[o,a.every(ze)&&"hidden",o==="pile"&&n.length>1&&"deep",l.some(d=>d.kind===ct.CARD)&&"offering"],f=Math.ceil(a.length/Math.ceil(a.length/or))||1,h=r.has(e.id)||s.has(e.id);return c("div",{class:"zone group",role:"group","aria-label":e.label,...J(t,e.id),children:[c(lt,{zone:e,drawing:t}),c("div",{class:`items ${u.filter(Boolean).join(" ")}`,style:{"--count":a.length||1,"--columns":f},children:[a.map(d=>{let m=d.kind===ct.TEXT||d.kind===ct.COUNTER;return c("span",{class:`item ${m?"worded":""}`,style:{"--caption":d.caption.length},...ee(t,d.id,d.label),...p?{}:{role:"img","aria-disabled":void 0},children:c(fe,{item:d,drawing:t})},d.id)}),o==="pile"&&n.length>1&&a[0]?.count===void 0&&c("b",{class:"count",children:n.length}),a.length===0&&(h||e.owner===void 0)&&c("span",{class:"vacant"})]}),h&&c(dt,{zone:e,drawing:t})]})}function lt({zone:e,drawing:t}){return e.label?c("p",{class:"heading","aria-hidden":"true",children:[c(q,{owner:e.owner,drawing:t}),c("span",{children:e.label})]}):null}function dt({zone:e,drawing:t}){return c("span",{class:"whole",...ee(t,e.id,e.label||e.id),"data-id":void 0})}import{ZoneKind as L}from"./turnhall.js";function wn({zone:e,drawing:t,field:n,rim:o}){let a=new Set(e.links.flatMap(r=>[r.start,r.end]));return c(O,{children:[e.kind!==L.HEXES&&c("rect",{class:"slab",...U(n,o),rx:Math.min(o*1.2,.25)}),e.kind===L.CROSSINGS&&c(sr,{zone:e,field:n}),e.places.map(r=>{let{owner:i}=r,s=i===void 0?void 0:{"--owner":t.paint.colour(i)};return c("g",{class:s&&"owned",style:s,children:ar(e,r,n,a.has(r.id))},r.id)}),e.places.map(r=>r.caption&&rr(e,r,n))]})}function rr(e,t,n){let[o,a]=[G(e,t),B(n)],{x:r,y:i}=B(o),s=Math.atan2(i-a.y,r-a.x),l=e.kind===L.POINTS?Fe(t.caption,r+.68*Math.cos(s),i+.68*Math.sin(s),.28):Fe(t.caption,r,o.y+.18,.2);return c("g",{class:"place-name",children:l})}var Fe=(e,t,n,o)=>c("text",{transform:`translate(${t} ${n}) scale(${o/16})`,children:e});function ar(e,t,n,o){let a=G(e,t),{x:r,y:i,width:s,height:l}=a,p=B(a),u=Math.round(r+(e.kind===L.SPIKES?0:i))%2?"dark":"light";switch(e.kind){case L.SQUARES:return c("rect",{class:"cell",...U(a,-.025),rx:.07});case L.CHEQUERS:return c("rect",{class:`cell ${u}`,...a});case L.HOLES:return c("rect",{class:"cell",...U(a,-.08),rx:Math.min(s,l)/2-.08});case L.HEXES:{let[f,h]=[s/2,l/4],d=`M${p.x} ${i}l${f} ${h}v${2*h}l${-f} ${h}l${-f} ${-h}v${-2*h}z`;return c("path",{class:"cell",d})}case L.SPIKES:{if(!ir(t))return c("rect",{class:"cell tray",...U(a,-.04),rx:.1});let[f,h]=Re(a,n)?[i,i+l*.94]:[i+l,i+l*.06],d=Re(a,n)===(u==="dark")?"dark":"light";return c("path",{class:`cell ${d}`,d:`M${r} ${f}h${s}L${p.x} ${h}z`})}default:return t.owner!==void 0&&!o?c("rect",{class:"cell area",...U(a,-.06),rx:.1}):e.kind===L.CROSSINGS?null:o?c("circle",{class:"cell dot",cx:p.x,cy:p.y,r:Math.min(.13,n.width/50)}):c("rect",{class:"cell spot",...U(a,-.08),rx:.42})}}var ir=e=>e.owner===void 0&&e.height>=2*e.width,Re=(e,t)=>B(e).y<B(t).y;function sr({zone:e,field:t}){let n=new Set(e.places.map(({x:a,y:r})=>`${a} ${r}`)),o=e.places.map(({x:a,y:r})=>{let i=`M${a+.5} ${r+.5}`;return(n.has(`${a+1} ${r}`)?`${i}h1`:"")+(n.has(`${a} ${r+1}`)?`${i}v1`:"")});return c(O,{children:[c("path",{class:"grid",d:o.join("")}),cr(t).map(([a,r])=>c("circle",{class:"dot",cx:t.x+a+.5,cy:t.y+r+.5,r:.1}))]})}function cr({width:e,height:t}){if(e!==t||e<9||e%2===0)return[];let[n,o]=[e<13?2:3,(e-1)/2],a=[n,o,e-1-n];return a.flatMap(r=>a.map(i=>[r,i])).filter(([r,i])=>e>=19||r===o==(i===o))}function kn({zone:e,field:t,rim:n,size:o}){let a=e.kind===L.HEXES,r=l=>e.places.filter(p=>p.y===l),i=n+o*(a&&e.links.length>0?1.5:.8),s=a?-i*.7:t.y+t.height+i;return c("g",{class:"edge-names",children:[e.columns.map((l,p)=>Fe(l,p+.5,s,o)),e.rows.map((l,p)=>{let u=a?r(p).map(h=>G(e,h)):[],[f]=u.sort((h,d)=>h.x-d.x);return Fe(l,(f??t).x-i,f?B(f).y:p+.5,o)})]})}var lr={[H.SQUARES]:["squares","#f0e0bd",.06],[H.CHEQUERS]:["chequers","#b5835a",.04],[H.CROSSINGS]:["crossings","#e3b96f",.12],[H.HOLES]:["holes","#2f5fc9",.14],[H.SPIKES]:["spikes","#2c6650",.14],[H.HEXES]:["hexes","#e6cf9f",.04]},dr=["points","#e8cb94",.14],ur=4,pr=18;function Sn({zone:e,drawing:t}){let[n,o,a]=lr[e.kind]??dr,i=e.kind===H.POINTS&&e.places.some(_=>_.caption)?.42:a,s=e.colour||o,l=new Map(e.places.map(_=>[_.id,G(e,_)])),p=mn([...l.values()]),u=Math.max(p.width,p.height)*(e.rows.length>13?.026:.032),f=fr(e,U(p,i),u*1.5),h=`${f.x} ${f.y} ${f.width} ${f.height}`,{targets:d,choosing:m,hinted:v}=t.marks,g=e.places.filter(_=>_.items.length===0),y=!m&&g.filter(({id:_})=>d.has(_)).length>.7*g.length,b=e.places.filter(({id:_,items:T})=>T.length>0&&[{id:_},...T].some(F=>d.has(F.id))),x=!m&&e.kind===H.CHEQUERS&&b.length>ur,w=_=>_.flatMap(T=>{let F=e.places.find(P=>P.id===T||P.items.some(D=>D.id===T));return F?[B(G(e,F))]:[]}),E=e.places.some(_=>_.items.some(T=>T.picture))?void 0:gn(w(t.scene.winning));return c("div",{class:`zone board ${n} ${de(s)?"dark":""} ${y?"quiet":""} ${x?"crowded":""}`,role:"group","aria-label":e.label||"The board",style:{"--surface":s,"--across":f.width,"--down":f.height},...J(t,e.id),children:[c(lt,{zone:e,drawing:t}),c("div",{class:"room",children:c("div",{class:"field-of-play",children:[c("svg",{class:"surface",viewBox:h,"aria-hidden":"true",children:[c(wn,{zone:e,drawing:t,field:p,rim:i}),c(kn,{zone:e,field:p,rim:i,size:u})]}),e.links.map(_=>c(mr,{link:_,boxes:l,whole:f,drawing:t},_.id)),e.places.map(_=>c(gr,{zone:e,place:_,field:p,whole:f,drawing:t},_.id)),c("svg",{class:"overlay",viewBox:h,"aria-hidden":"true",children:[E&&c("path",{class:"winning-line",d:En(E)}),c(hr,{points:w(v)})]})]})}),d.has(e.id)&&c(dt,{zone:e,drawing:t})]})}function fr({kind:e,columns:t,rows:n},o,a){let[r,i]=[n.length>0?a:0,t.length>0?a:0],s=e===H.HEXES?o.y-i:o.y;return{x:o.x-r,y:s,width:o.width+r*1.2,height:o.height+i}}var En=e=>`M${e.map(({x:t,y:n})=>`${t} ${n}`).join("L")}`;function hr({points:e}){let[t,n]=e.slice(-2);if(!t||!n)return null;let o=Math.atan2(n.y-t.y,n.x-t.x)*180/Math.PI;return c("g",{class:"arrow",children:[c("path",{d:En(e)}),c("path",{d:"M-.2-.2L.06 0-.2.2z",transform:`translate(${n.x} ${n.y}) rotate(${o})`})]})}function mr({link:e,boxes:t,whole:n,drawing:o}){let[a,r]=[t.get(e.start),t.get(e.end)].map(m=>m&&B(m));if(!a||!r)return null;let[i,s]=[r.x-a.x,r.y-a.y],[l,p]=[Math.hypot(i,s),.5],u={x:a.x+(i-l)/2,y:a.y+(s-p)/2,width:l,height:p},{id:f,owner:h}=e,d=h!==void 0||o.marks.targets.has(f);return c("span",{class:`link ${h===void 0?"":"owned"}`,style:{...it(u,n),...Ie(o.paint.colour(h)),rotate:`${Math.atan2(s,i)}rad`},...d?ee(o,f,e.label):J(o,f),children:o.paint.shape(h)&&c(q,{owner:h,drawing:o})})}function gr(e){let{zone:t,place:n,field:o,whole:a,drawing:r}=e,i=G(t,n),s=n.items.filter(le),l=t.kind===H.SPIKES&&s.every(g=>g.kind===Mn.PIECE),p=t.kind===H.HOLES&&s.length===1&&_r(s[0]),u=l?`stack ${Re(i,o)?"hangs":""}`:p?"pit":"spread",f=s.filter(({id:g})=>r.marks.targets.has(g)).length>1,h=s.length===0&&n.width<.5&&!r.marks.starts.has(n.id),d=s.reduce((g,y)=>g+(y.count??1),0),m=Math.max(1,Math.floor(n.height/n.width)),v=g=>{let y=l?Math.ceil(m/s.length):p?pr:void 0;return y===void 0?c(fe,{item:g,drawing:r}):Array.from({length:Math.min(g.count??1,y)},(b,x)=>c("span",{class:"copy",style:{"--copy":x},children:c(fe,{item:g,drawing:r,copy:x})}))};return c("div",{class:`place ${u} ${s.length>0?"filled":""}`,style:{...it(i,a),...vr(n,l?1:s.length)},...f||h?J(r,n.id):ee(r,n.id,ot(n),s),children:[s.length===0&&r.paint.shape(n.owner)&&c(q,{owner:n.owner,drawing:r}),s.map(g=>c("span",{class:"item",...f?ee(r,g.id,g.label):{"data-id":g.id},children:v(g)},g.id)),(p||l&&d>m)&&c("b",{class:"count",children:d})]})}var _r=e=>e.kind===Mn.PIECE&&e.count!==void 0;function vr({width:e,height:t},n){let o=Math.max(1,Math.min(n,Math.ceil(Math.sqrt(n*e/t))));return{"--wide":e/o,"--high":t/Math.max(1,Math.ceil(n/o))}}var Le=["roomy","snug","tight","overgrown"];function Pn(e){Z(()=>Tn(e.current)),Kt(()=>{let t=e.current?.clientWidth,n=new ResizeObserver(()=>{!e.current||e.current.clientWidth===t||(t=e.current.clientWidth,requestAnimationFrame(()=>Tn(e.current,Le[0])))});return e.current&&n.observe(e.current),()=>n.disconnect()},[e])}function Tn(e,t=e?.dataset.fit??Le[0]){if(e)for(let n of Le.slice(Le.indexOf(t))){e.dataset.fit=n;let o=[...e.children].filter(a=>a.matches(".band, .zone")).at(-1);if(!(o instanceof HTMLElement)||o.offsetTop+o.offsetHeight<=e.clientHeight-3)return}}var br=8,Cn=400,yr=26;function On({onTouch:e,canDrag:t}){let n=z(void 0),o=z(!1),a=z(-1/0);function r(s,l){if(!l||l.matches(".shield"))return;let p=l.closest(".place")?.getBoundingClientRect(),u=o.current&&p&&Math.max(p.width,p.height)<yr;e(He(l),{unsure:u})&&xr(s.currentTarget,s)}function i(){n.current?.face.classList.remove("dragged"),n.current?.face.style.removeProperty("translate")}return{onClick(s){n.current?.begun||r(s,s.target),n.current=void 0},onPointerDown({target:s,clientX:l,clientY:p,button:u,pointerType:f}){o.current=f==="touch";let h=He(s),m=[...s.closest(".place, .group .item")?.querySelectorAll(".face")??[]].at(-1),v=m&&u===0&&t(h);n.current=v?{touch:h,face:m,x:l,y:p,begun:!1}:void 0},onPointerMove(s){let l=n.current;if(!l||s.buttons===0)return;let[p,u]=[s.clientX-l.x,s.clientY-l.y];!l.begun&&Math.hypot(p,u)<br||(l.begun||(l.begun=!0,s.currentTarget.setPointerCapture(s.pointerId),l.face.classList.add("dragged"),e(l.touch,{lifts:!0})),l.face.style.translate=`${p}px ${u}px`)},onPointerUp(s){let l=n.current;if(!l?.begun)return;i();let u=s.currentTarget.getRootNode().elementFromPoint(s.clientX,s.clientY);u&&He(u)[0]!==l.touch[0]&&r(s,u),setTimeout(()=>{n.current===l&&(n.current=void 0)})},onPointerCancel(){i(),n.current=void 0},onKeyDown(s){if(s.key!=="Enter"&&s.key!==" ")return a.current=-1/0,dn(s);s.preventDefault(),!(s.repeat||s.timeStamp<a.current+Cn)&&e(He(s.target))&&(a.current=s.timeStamp)}}}function He(e){let t=e.closest(".place[data-stop]"),n=[...t?.querySelectorAll("[data-id]")??[]].reverse(),o=t??e.closest("[data-id]");for(;o;o=o.parentElement?.closest("[data-id]")??null)n.push(o);return n.map(a=>a.getAttribute("data-id")??"")}function xr(e,{clientX:t,clientY:n}){let{x:o,y:a}=e.getBoundingClientRect(),r=Object.assign(document.createElement("span"),{className:"shield"});Object.assign(r.style,{left:`${t-o}px`,top:`${n-a}px`}),e.append(r),setTimeout(()=>r.remove(),Cn)}var wr=9;function In({scene:e,seat:t,seats:n,server:o,marks:a,...r}){let i=z(null);Pn(i);let s=On(r);Z(()=>{i.current&&ln(i.current)});let l={scene:e,marks:a,server:o,paint:hn(e)},p=t??0,u=({owner:v=0})=>(v-p+(n||1e3))%(n||1e3),h={far:e.zones.filter(({owner:v})=>v!==void 0&&v!==p).sort((v,g)=>u(v)-u(g)),middle:e.zones.filter(({owner:v})=>v===void 0),near:e.zones.filter(({owner:v})=>v===p)},m=[e.zones.reduce((v,g)=>v+g.items.length,0)<=wr&&"sparse",e.zones.some(he)&&"with-board",a.choosing&&"choosing"];return c("section",{class:`table ${m.filter(Boolean).join(" ")}`,style:{"--boards":e.zones.filter(he).length,"--own":l.paint.colour(t)},part:"table","aria-label":"The table",ref:i,"data-guards-itself":!0,...s,children:Object.entries(h).map(([v,g])=>kr(v,g,l))})}var he=e=>e.places.length>0;function kr(e,t,n){return $n(t,(o,a)=>!he(o)&&!he(a)).map((o,a)=>{let[r]=o;return he(r)?c(Sn,{zone:r,drawing:n},r.id):c("div",{class:`band ${e}`,children:$n(o,(i,s)=>i.owner===s.owner).map(i=>c("div",{class:"seat",children:i.map(s=>c(xn,{zone:s,drawing:n},s.id))},i[0].owner))},a)})}function $n(e,t){let n=[];for(let o of e){let a=n.at(-1);a&&t(a[0],o)?a.push(o):n.push([o])}return n}function me(e,t){let[n,o,a]=[new Set,new Set,new Set],r=new Map;for(let s of e){let l=s.ids.length>0?zn(s,t):void 0;if(l){for(let p of s.ids)t.some(u=>u.includes(p))&&o.add(p);for(let p of s.anyOrder?l:l.slice(0,1))n.add(p);l.length>0?a.add(s.notation):r.has(s.notation)||r.set(s.notation,s)}}let i=[...a].some(s=>!r.has(s));return{next:n,chosen:o,complete:[...r.values()],goesOn:i}}function zn(e,t){let n=[...e.ids];for(let o of t){let a=e.anyOrder?n:n.slice(0,1),r=o.find(i=>a.includes(i));if(r===void 0)return;n.splice(n.indexOf(r),1)}return n}var ut=(e,t)=>e.some(n=>n.ids.length>0&&zn(n,t));function pt(e,t,n){let o=t.filter(r=>r[0]!==n[0]);return[[...t,n],o.length<t.length?o:[n]].find(r=>ut(e,r))??[]}function Dn({text:e,palette:t}){let n=e.split(`
`),o={"--columns":Math.max(...n.map(a=>a.length)),"--rows":n.length};return c("section",{class:"text-board","aria-label":"The board",style:o,children:c("pre",{children:Mr(e,t)})})}function Mr(e,t){let n=Object.keys(t).filter(Boolean);return n.length===0?e:e.split(Vt(n)).map((o,a)=>a%2?c("b",{style:{"--shade":t[o]},children:o}):o)}function Fn(e){let{match:t,draft:n,hint:o,palette:a,disabled:r,server:i,sending:s,play:l}=e,{scene:p}=t,u=z(null),f=u.current?.getRootNode();Z(f instanceof ShadowRoot?Oe(f):()=>{});let h=Je(()=>pn(p),[p]),[d,m]=r?[[],[]]:[t.legalMoves,t.forms],v=r?[]:p?.taps??[],g=an(m,d.length>0,h,v,n),[y,b]=Q([]),x=ut(v,y)?y:[];x!==y&&y.length>0&&!r&&b([]);let w=me(v,x);function k(M){b([]);let C=d.find(j=>j.notation===M);return l(C??{$typeName:"turnhall.v1.Move",notation:M})}let E=M=>x.at(-1)?.[0]===M[0];function _(M){if(M.some(j=>g.pickable.includes(j)))return!1;if(E(M))return w.goesOn;let C=pt(v,x,M);return C.at(-1)===M&&me(v,C).goesOn}function T(M,{lifts:C=!1,unsure:j=!1}={}){if(s||C&&E(M)||g.pick(M))return!1;let yt=j&&E(M)&&w.complete.length===1,je=yt?[...x.slice(0,-1),M]:pt(v,x,M),{complete:to,goesOn:no}=me(v,je),[xt,oo]=to,wt=xt&&!oo&&!no&&je.at(-1)===M&&(yt||!j);return wt?k(xt.notation):b(je),!!wt}let F=x.length>0?me(v,[]).next:w.next,P={targets:new Set([...w.next,...g.pickable]),starts:F,chosen:new Set([...w.chosen,...g.picked]),hinted:v.find(M=>M.notation===o&&M.ids.length>0)?.ids??[],choosing:x.length>0},D=t.seat!==void 0&&t.status!==Sr.WAITING&&!t.outcome;return c("div",{class:"frame",ref:u,tabIndex:-1,"aria-busy":s,onKeyDown:M=>M.key==="Escape"&&b([]),children:[p?c(In,{scene:p,seat:t.seat,seats:t.players.length,server:i,marks:P,onTouch:T,canDrag:_}):c(Dn,{text:t.board,palette:a}),c("slot",{}),D&&c(Qt,{match:t,moves:d,taps:v,hint:o,disabled:r,chosen:x.map(M=>h.get(M[0]??"")??""),narrowed:w,send:k,cancel:()=>b([]),children:c(sn,{forms:m,drafts:g,play:l})})]})}var ge="button, a[href], summary, [role=button], label:has([type=radio],[type=checkbox])",Er="label, input, select",Rn="[data-repeatable], [data-guards-itself]",Ae="[data-guards-itself]",Ln="[aria-busy=true]",ft=new WeakMap,Be=new Set,oe={x:0,y:0,time:-1/0,control:null},Hn=new Map,ht=-1/0,An=-1/0,_e,mt=!1;function Bn(e){let t=new MutationObserver(()=>Ne(!mt));t.observe(e,{subtree:!0,childList:!0,characterData:!0,attributeFilter:["aria-label","aria-disabled","href","class","open"]}),Be.add(e);for(let[n,o]of Tr)addEventListener(n,o,!0);return()=>{t.disconnect(),Be.delete(e)}}var Tr=Object.entries({scroll:()=>Ne(!1),resize:()=>Ne(!1),pointerdown:e=>_e=e.timeStamp,pointercancel:()=>_e=void 0,click:Pr,keydown:Cr,input:qn});function Nn(e){let t=e.composedPath();return[...Be].some(n=>t.includes(n))?t[0]:void 0}function Pr(e){let[t,n]=[_e,Nn(e)?.closest(ge)];if(_e=void 0,t===void 0||!n)return;if(t<jn(n.closest(Ae)??n)||n.closest(Ln)){Un(e);return}oe={x:e.clientX,y:e.clientY,time:performance.now(),control:n};let o=Kn().map(a=>[a,a.getBoundingClientRect()]);Hn=new Map(o.filter(([,a])=>_t(a))),gt(),Ne(!1)}function Cr(e){_e=void 0;let{key:t,timeStamp:n}=e,o=Nn(e);if(!o)return;if(!(t==="Enter"||t===" "&&o.closest(ge))||o.closest(Rn)){qn(e);return}let r=e.repeat||n<ht+400,i=o.matches(ge)?jn(o):-1/0,s=n<i&&An<i-400;if(r||s||o.closest(Ln)){Un(e);return}ht=n,gt()}function qn(e){An=e.timeStamp,ht=-1/0,gt()}var jn=e=>ft.get(e)?.liveFrom??-1/0;function Un(e){e.preventDefault(),e.stopImmediatePropagation()}function gt(){mt=!0,setTimeout(()=>mt=!1)}var Kn=()=>[...Be].flatMap(e=>[...e.querySelectorAll(`${ge}, ${Er}, ${Ae}`)]).filter(e=>!e.parentElement?.closest(Ae));function Ne(e){let t=performance.now(),n=[];for(let o of Kn()){let a=o.matches(Ae),r=a?o.contains(oe.control):o.closest(Rn)||!o.matches(ge);if(r&&(o===oe.control||t>oe.time+400))continue;let i=o.getBoundingClientRect();if(r&&!$r(o,i))continue;let s={meaning:a?"":Or(o),x:i.x+scrollX,y:i.y+scrollY},l=ft.get(o),p=l?.meaning!==s.meaning||Math.hypot(l.x-s.x,l.y-s.y)>10,u=Object.assign(l??{liveFrom:-1/0},s);ft.set(o,u);let f=p&&e&&!a&&!r?t:_t(i)?oe.time:-1/0;f+400>Math.max(t,u.liveFrom)&&n.push([o,u,f+400])}for(let[o,a,r]of n)clearTimeout(a.timer),a.liveFrom=r,a.timer=setTimeout(()=>o.removeAttribute("data-resting"),r-t),o.setAttribute("data-resting","")}function Or(e){let t=["aria-label","aria-disabled","href"];return[e.textContent,...t.map(n=>e.getAttribute(n))].join(`
`)}function $r(e,t){let n=Hn.get(e);return!(n&&Math.hypot(n.x-t.x,n.y-t.y)<=10)&&_t(t)}function _t({left:e,right:t,top:n,bottom:o}){let{x:a,y:r}=oe;return Math.max(e-a,a-t,n-r,r-o)<20}var Zn=`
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
  stroke: #12a06c;
  stroke-width: 0.16;
  opacity: 0.85;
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
      background: #12a06c;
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
  border: max(3px, var(--cell) * 0.08) dashed #12a06c;
  border-radius: var(--round);
  background: #6fe3b433;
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
`;var Wn=`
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
`;var Gn=`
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
`;var Xn=`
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
  img {
    width: calc(var(--size) * 0.75);
    height: calc(var(--size) * 0.75);
  }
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
`;var Vn=`
.table {
  --height: var(--turnhall-height, max(22rem, 100svh - 10rem));
  --scale: 1;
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
    outline: 3px dashed #6fe3b4;
    outline-offset: 1px;
    transform: translateY(-0.3rem);
  }
  &[data-chosen] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0.3rem 0.6rem #0008;
    transform: translateY(-0.6rem);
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
`;function Ir(e){let t=new CSSStyleSheet;return t.replaceSync(e),t}var Yn;function Qn(){return Yn??=Ir([Wn,Gn,Vn,Xn,Zn].join("")),Yn}var qe={duration:260,easing:"cubic-bezier(.3, 0, .2, 1)"},vt=e=>/\/\d+$/.test(e),zr=[(e,t)=>e.id===t.id&&!vt(e.id),(e,t)=>e.id===t.id&&e.look===t.look,(e,t)=>e.look===t.look&&vt(e.id)&&vt(t.id),(e,t)=>e.id===t.id,(e,t)=>e.faceDown&&t.face.matches(".card")];function eo(e,t){let n=matchMedia("(prefers-reduced-motion: reduce)").matches,o=new Set(n?[]:Jn(e));if(t(),n)return;let a=new Set(Jn(e));for(let r of zr)for(let i of a){let[s]=[...o].filter(l=>r(l,i)).sort((l,p)=>bt(l,i)-bt(p,i));s&&(o.delete(s),a.delete(i),Dr(s,i))}for(let{face:r}of a)Fr(r)}function Jn(e){let t=e.host.getBoundingClientRect();return[...e.querySelectorAll(".piece, .card, .die")].map(n=>{let{x:o,y:a}=n.parentElement.getBoundingClientRect(),{item:r="",look:i=""}=n.dataset;return{face:n,id:r,look:i,faceDown:n.matches(".down"),x:o-t.x,y:a-t.y}})}var bt=(e,t)=>Math.hypot(e.x-t.x,e.y-t.y);function Dr(e,t){if(bt(e,t)>2){let n=[`${e.x-t.x}px ${e.y-t.y}px`,"0 0"];t.face.animate({translate:n,zIndex:[5,5]},qe)}e.look!==t.look&&t.face.animate({scale:["0 1","1 1"]},qe)}function Fr(e){let t=e.closest(".holes .spread")?.parentElement;if(t){let n=e.getBoundingClientRect().y-t.getBoundingClientRect().y;e.animate({translate:[`0 ${-n}px`,"0 0"]},{...qe,easing:"ease-in"})}else e.animate({opacity:[0,1],scale:[1.3,1]},{...qe,duration:180})}var Rr=2e3,Lr=["match","draft","hint","palette","disabled","server"],Hr=globalThis.HTMLElement??Object,be=class extends Hr{static observedAttributes=["disabled","server"];#n=this.attachShadow({mode:"open"});#t;#a;#r;#i="";#s={};#o=!1;#c;#l;constructor(){super(),this.#n.adoptedStyleSheets=[Qn()]}get match(){return this.#t}set match(t){t?.revision!==this.#t?.revision&&this.#l?.(),this.#t&&t&&ve(this.#t)!==ve(t)&&(this.#r=void 0),this.#t=t??void 0,this.#e()}get draft(){return this.#r}set draft(t){this.#r=t??void 0,this.#e()}get hint(){return this.#i}set hint(t){this.#i=t??"",this.#e()}get palette(){return this.#s}set palette(t){this.#s=t??{},this.#e()}get disabled(){return this.hasAttribute("disabled")}set disabled(t){this.toggleAttribute("disabled",!!t)}get server(){return this.getAttribute("server")||new URL(import.meta.url).origin}set server(t){this.setAttribute("server",t??"")}connectedCallback(){for(let t of Lr.filter(n=>Object.hasOwn(this,n))){let n=this[t];Reflect.deleteProperty(this,t),Reflect.set(this,t,n)}this.inert||(this.#c=Bn(this.#n)),this.#e()}disconnectedCallback(){this.#c?.()}attributeChangedCallback(){this.#e()}#e(){if(!this.isConnected)return;let[t,n]=[this.#a,this.#t];this.#a=n;let{draft:o,hint:a,palette:r,disabled:i,server:s}=this,l={draft:o,hint:a,palette:r,disabled:i,server:s,sending:this.#o,play:this.#d},p=n&&Ct(Fn,{key:ve(n),match:n,...l}),u=()=>Ft(p,this.#n),f=Oe(this.#n);t&&n&&ve(t)===ve(n)&&t.scene!==n.scene?eo(this.#n,u):u(),f()}#d=async t=>{if(this.#o||this.disabled)return!1;this.#o=!0;let n=new Promise(i=>{this.#l=()=>i(!0),setTimeout(i,Rr,!1)}),o=new CustomEvent("move",{detail:t,bubbles:!0,composed:!0}),a=i=>{n=i};this.dispatchEvent(Object.assign(o,{waitUntil:a})),this.#e();let r=await Promise.resolve(n).catch(()=>!1)!==!1;return this.#o=!1,this.#e(),r}},ve=e=>`${e.id} ${e.seat}`;globalThis.customElements&&!customElements.get("turnhall-board")&&customElements.define("turnhall-board",be);export{be as TurnhallBoard};
